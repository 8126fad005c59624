import type { Job } from "../db/job.ts";
import { allPresent, quoteName } from "../db/quote.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import type { TypedRows } from "../sql/typed-rows.ts";
import type { Nominee } from "./count-places.ts";
import { onData } from "./on-data.ts";

/** The exceptions that a rule may have, as a share of those that chance would give it. */
const SLACK = 0.1;
/** Fewer chances for an exception show no rule. */
const FEWEST_CHANCES = 5;
const MOST_OWN_COLUMNS = 3;

/** Leaves out the places that only repeat what the subject's own columns say. It takes one query. */
export async function withoutTrivial<Found extends Nominee>(
  job: Job,
  rows: TypedRows,
  nominees: Found[],
): Promise<Found[]> {
  const tests = nominees.flatMap((nominee, at) =>
    nominee.subject.own.slice(0, MOST_OWN_COLUMNS).flatMap((name) => {
      const test = testOf(nominee, quoteName(name));
      return test === undefined ? [] : onData(rows, `SELECT ${at} AS nominee WHERE (${test})`);
    }),
  );
  if (tests.length === 0) return nominees;
  const trivial = await job.all<{ nominee: number }>(tests.join("\nUNION ALL "));
  return nominees.filter((_, at) => !trivial.some(({ nominee }) => nominee === at));
}

function testOf({ subject, place }: Nominee, own: string): string | undefined {
  if (place.kind === "value") return decides(own, quoteName(place.column), subject.condition);
  // A gap has no value that could have put its row where it is.
  if (place.kind === "file" || subject.selection.type === "missing") return undefined;
  return isArrangedBy(own, place.kind === "time" ? quoteName(place.column) : ROW_NUMBER);
}

/** In the other rows, one column decides another, as a country decides its code. */
function decides(own: string, other: string, isBad: string): string {
  return `WITH pairs AS MATERIALIZED (
      SELECT ${own} AS key, ${other} AS value, count(*) AS n FROM data
      WHERE ${allPresent([own])} AND (${isBad}) IS NOT TRUE GROUP BY 1, 2
    )
    SELECT chances >= ${FEWEST_CHANCES} AND exceptions <= ${SLACK} * chances FROM (
      SELECT sum(total - most) AS exceptions,
        sum(total - 1) * (SELECT 1 - max(n) / sum(n) FROM (SELECT sum(n) AS n FROM pairs GROUP BY value)) AS chances
      FROM (SELECT sum(n) AS total, max(n) AS most FROM pairs GROUP BY key)
    )`;
}

/** Along a line, the column is sorted, or each of its values is one run of rows. */
function isArrangedBy(own: string, line: string): string {
  return `SELECT rises + falls >= ${FEWEST_CHANCES} AND (
      least(rises, falls) <= ${SLACK / 10} * (rises + falls)
      OR (n >= 2 * different AND rises + falls <= ${1 + SLACK} * different)
    ) FROM (
      SELECT count(*) AS n, count(DISTINCT value) AS different, count_if(value > prior) AS rises, count_if(value < prior) AS falls
      FROM (SELECT ${own} AS value, lag(${own}) OVER (ORDER BY ${line}, ${ROW_NUMBER}) AS prior FROM data WHERE ${allPresent([own, line])})
    )`;
}
