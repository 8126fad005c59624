import pLimit from "p-limit";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { RowsExported } from "../../../src-shared/schema/rows.ts";
import type {
  LimitedQuery,
  ValueLine,
  ValueList,
  ValuesMatched,
  ValuesPage,
  ValuesQuery,
  ValuesRequest,
} from "../../../src-shared/schema/value-list.ts";
import { valuesRequest } from "../../../src-shared/values-request.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import type { Job, JobOptions } from "../db/job.ts";
import type { writeRows } from "../rows/export/write-rows.ts";
import { plainColumn } from "../sql/typed-rows.ts";
import { canonical } from "../table/setup-keys.ts";
import { ColumnValues } from "../value-list/column-values.ts";
import { countValues } from "../value-list/count-values.ts";
import { readLines } from "../value-list/listing.ts";
import type { DrillDown } from "./drill-down.ts";

const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const MOST_NAMES = 20;

type Request = <T>(options: JobOptions | undefined, work: (job: Job) => Promise<T>) => Promise<T>;

/** Lists the values of a dataset's columns. It keeps the counts of the last column that was asked for. */
export class ValueLists {
  private last: { key: string; values: ColumnValues } | undefined;
  /** A request may replace the tables that the one before it reads. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly drillDown: DrillDown,
    private readonly request: Request,
  ) {}

  page(request: ValuesRequest, offset: number, limit: number, options?: JobOptions): Promise<ValuesPage> {
    return this.using(request, options, async (job, values) => {
      const listing = await values.listing(job, request);
      const lines = await readLines(job, listing, `place > ${offset} AND place <= ${offset + limit}`);
      return { matched: listing.matched, lines };
    });
  }

  /** The values of a report's column and their groups, up to the limit of each. It reads the source if it must. */
  list(
    report: Report,
    { limit = NO_LIMIT, ...query }: LimitedQuery,
    options?: JobOptions,
  ): Promise<ValueList> {
    return this.using(requestOn(report, query), options, async (job, values) => {
      const { groups: only, search } = query;
      const grouping = only ?? "fingerprint";
      const grouped = await values.listing(job, { ...query, groups: grouping });
      const groups = await readLines(job, grouped, `item <= ${limit} AND id IS NULL`);
      const plain = only ? undefined : await values.listing(job, query);
      const lines: ValueLine[] = plain ? await readLines(job, plain, `item <= ${limit}`) : [];
      return {
        ...{ format: "assay-values", version: 1, source: report.source },
        column: plainColumn(grouped.counted.column),
        precision: report.run.precision === "sampled" ? "sampled" : "exact",
        ...{ rows: report.run.evaluatedRows, measuredOn: measuredOn(report), grouping, search },
        values: lines.filter((line) => "value" in line),
        groups: groups.filter((line) => "spellings" in line),
        leftOut: {
          values: (plain?.matched.values ?? 0) - lines.length,
          groups: grouped.matched.groups - groups.length,
        },
      };
    });
  }

  /** The same as a table, of any length. */
  export(
    report: Report,
    { limit = NO_LIMIT, ...query }: LimitedQuery,
    to: Parameters<typeof writeRows>[2],
    options?: JobOptions,
  ): Promise<RowsExported & { matched: ValuesMatched }> {
    return this.using(requestOn(report, query), options, async (job, values) => {
      const { writeRows: write } = await import("../rows/export/write-rows.ts");
      const exported = await write(job, await values.exported(job, query, limit), to);
      return { ...exported, matched: (await values.listing(job, query)).matched };
    });
  }

  release(): Promise<void> {
    return this.inTurn(() => this.forget());
  }

  private async forget(): Promise<void> {
    const { last } = this;
    this.last = undefined;
    await last?.values.scratch.close();
  }

  private using<T>(
    request: ValuesRequest,
    options: JobOptions | undefined,
    work: (job: Job, values: ColumnValues) => Promise<T>,
  ): Promise<T> {
    const key = canonical([request.fingerprint, request.setup, request.column, request.causes]);
    return this.inTurn(() =>
      this.request(options, async (job) => {
        job.stopIfCancelled();
        if (this.last?.key !== key) {
          await this.forget();
          this.last = { key, values: await this.count(job, request) };
        }
        return work(job, this.last.values);
      }),
    );
  }

  private async count(job: Job, request: ValuesRequest): Promise<ColumnValues> {
    const lease = await this.drillDown.lease(job, { ...request, sort: undefined });
    return job
      .keeping(
        async (keeper) => new ColumnValues(await countValues(keeper, lease.table, request), keeper.scratch),
      )
      .finally(() => lease.done());
  }
}

function requestOn(report: Report, query: ValuesQuery): ValuesRequest {
  const names = report.columns.map(({ name }) => name);
  if (report.run.precision === "metadata")
    throw new AssayError(
      "bad-request",
      "Footers hold no values to list. Read the rows, not only the metadata.",
    );
  if (!names.includes(query.column))
    throw new AssayError(
      "bad-request",
      `There is no column named "${query.column}". The columns are ${listed(names, MOST_NAMES)}.`,
    );
  return { ...valuesRequest(report, query), allowRead: true };
}
