import type { Grouping, ValuesQuery } from "../../../src-shared/schema/value-list.ts";
import type { Job } from "../db/job.ts";
import type { Scratch } from "../db/scratch.ts";
import { typedColumn } from "../db/types.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { CountedValues } from "./count-values.ts";
import { groupValues } from "./group-values.ts";
import { storeListing, type Listing } from "./listing.ts";

/** One column's counts, with its groups and its last listing, so that a page or a search never counts again. */
export class ColumnValues {
  private readonly groups = new Map<Grouping, string>();
  private last: { key: string; listing: Listing; scratch: Scratch } | undefined;

  constructor(
    private readonly counted: CountedValues,
    readonly scratch: Scratch,
  ) {}

  async listing(job: Job, query: ValuesQuery): Promise<Listing> {
    const key = JSON.stringify([query.search, query.sort, query.reverse, query.groups]);
    if (this.last?.key === key) return this.last.listing;
    const groups = query.groups && (await this.grouped(job, query.groups));
    const next = await this.keeping(job, async (keeper) => ({
      ...{ key, scratch: keeper.scratch },
      listing: await storeListing(keeper, this.counted, groups, query),
    }));
    await this.last?.scratch.close();
    this.last = next;
    return next.listing;
  }

  /** The first `limit` values, or groups, as a table. `group` is the commonest spelling of a value's group. */
  async exported(
    job: Job,
    query: ValuesQuery,
    limit: number,
  ): Promise<{ query: string; columns: TypedColumn[] }> {
    const { table, column } = this.counted;
    const groups = await this.grouped(job, query.groups ?? "fingerprint");
    const listing = await this.listing(job, query);
    const isText = column.category === "text" || column.category === "other";
    return {
      query: `SELECT own.value, own.n AS "count", head.value::VARCHAR AS "group", own.finding, own.suggestion
        FROM ${listing.table} line JOIN ${table} own USING (id)
        LEFT JOIN ${groups} member USING (id) LEFT JOIN ${table} head ON head.id = member.head
        WHERE item <= ${limit} ORDER BY place`,
      columns: [
        typedColumn("value", isText ? "VARCHAR" : column.type),
        typedColumn("count", "BIGINT"),
        ...["group", "finding", "suggestion"].map((name) => typedColumn(name, "VARCHAR")),
      ],
    };
  }

  private async grouped(job: Job, grouping: Grouping): Promise<string> {
    const table =
      this.groups.get(grouping) ??
      (await this.keeping(job, (keeper) => groupValues(keeper, this.counted, grouping)));
    this.groups.set(grouping, table);
    return table;
  }

  /** What `work` makes lasts as long as the counts, unless it fails. */
  private async keeping<T>(job: Job, work: (job: Job) => Promise<T>): Promise<T> {
    const keeper = job.within(this.scratch).within();
    try {
      return await work(keeper);
    } catch (error) {
      await keeper.scratch.close();
      throw error;
    }
  }
}
