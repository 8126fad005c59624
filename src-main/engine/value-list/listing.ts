import { group } from "d3-array";
import type {
  CountedValue,
  SpellingGroup,
  ValueLine,
  ValuesMatched,
  ValuesQuery,
} from "../../../src-shared/schema/value-list.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/quote.ts";
import { toScalar } from "../db/scalars.ts";
import type { CountedValues } from "./count-values.ts";

/**
 * A table of the lines that a query matched: each has its `place` from 1, the `id` of its value, the `head` of its
 * group, and `item`, which numbers the values or else the groups. A group's own line has no id.
 */
export interface Listing {
  table: string;
  counted: CountedValues;
  matched: ValuesMatched;
}

interface StoredLine {
  id: number | null;
  head: number | null;
  text: string | null;
  n: number;
  finding: string | null;
  suggestion: string | null;
}

/** With a table of `groups`, it lists those. */
export async function storeListing(
  job: Job,
  counted: CountedValues,
  groups: string | undefined,
  { search, sort = "count", reverse = false }: ValuesQuery,
): Promise<Listing> {
  const plain = (text: string): string => `lower(strip_accents(${text}))`;
  const matches = search ? `contains(${plain("value::VARCHAR")}, ${plain(quoteText(search))})` : "true";
  const order = (count: string, id: string): string =>
    sort === "count" ? `${count} ${reverse ? "ASC" : "DESC"}, ${id}` : `${id} ${reverse ? "DESC" : "ASC"}`;
  const lines =
    groups === undefined
      ? `SELECT row_number() OVER (ORDER BY ${order("n", "id")}) AS place, place AS item, id, NULL::BIGINT AS head, n
         FROM ${counted.table} WHERE ${matches}`
      : `WITH members AS MATERIALIZED (
           SELECT id, head, total, n FROM ${groups} JOIN ${counted.table} USING (id)
           QUALIFY bool_or(${matches}) OVER (PARTITION BY head)
         )
         SELECT row_number() OVER (ORDER BY ${order("total", "head")}, id IS NOT NULL, id <> head, n DESC, id) AS place,
           dense_rank() OVER (ORDER BY ${order("total", "head")}) AS item, id, head, n
         FROM (FROM members UNION ALL SELECT NULL, head, total, total FROM members WHERE id = head)`;
  const { table } = await job.store("listing", `${lines} ORDER BY place`);
  const matched = await job.one<ValuesMatched>(
    `SELECT count(id) AS "values", count(*) - count(id) AS "groups",
       coalesce(sum(n) FILTER (id IS NOT NULL), 0)::BIGINT AS "rows" FROM ${table}`,
  );
  return { table, counted, matched };
}

/** The lines that meet a condition on the listing's table, in order. */
export async function readLines(job: Job, { table, counted }: Listing, where: string): Promise<ValueLine[]> {
  const read = (condition: string): Promise<StoredLine[]> =>
    job.all<StoredLine>(
      `SELECT line.id, head, value::VARCHAR AS text, line.n, finding, suggestion
       FROM (FROM ${table} WHERE ${condition}) line LEFT JOIN ${counted.table} USING (id) ORDER BY place`,
    );
  const valueOf = ({ text, n, finding, suggestion }: StoredLine): CountedValue => ({
    value: toScalar(text, counted.column),
    count: n,
    ...(finding !== null && { finding }),
    ...(suggestion !== null && { suggestion }),
  });
  const lines = await read(where);
  // A group opens the rows of all its spellings, also those past the last line.
  const members = lines.some(({ id }) => id === null)
    ? await read(`id IS NOT NULL AND head IN (SELECT head FROM ${table} WHERE id IS NULL AND ${where})`)
    : [];
  const byHead = group(members, ({ head }) => head);
  const groupOf = ({ head, n }: StoredLine): SpellingGroup => {
    const spellings = (byHead.get(head) ?? []).map(valueOf);
    return { commonest: spellings[0]?.value ?? null, count: n, spellings };
  };
  return lines.map((line) => (line.id === null ? groupOf(line) : valueOf(line)));
}
