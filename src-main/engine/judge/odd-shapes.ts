import { formatShare } from "../../../src-shared/wording/numbers.ts";
import { rowsWhere } from "../counts/counter.ts";
import type { Job } from "../db/job.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { hasOutlineSql, outlineSql } from "../values/text.ts";
import { eachColumn, isText, valuesFound } from "./judge.ts";
import { countedDoing } from "./sentences.ts";
import { writtenAs } from "./written-as.ts";

const FEWEST_TEXTS = 100;
const MOST_ODD = 0.01;
const GLANCE = 20;

export const oddShapes = eachColumn(
  "odd-shapes",
  (column, found) =>
    isText(column) && column.facts.present >= FEWEST_TEXTS && writtenAs(column, found) === null,
  async (column, { job }) => {
    const { present } = column.facts;
    const allowed = Math.floor(present * MOST_ODD);
    const shape = await usualShape(job, column, allowed);
    if (!shape?.includes("9")) return null;
    const odd = await valuesFound(column, { type: "shape", column: column.name, shape, matches: false });
    if (odd.rows === 0 || odd.rows > allowed) return null;
    return {
      ...odd,
      summary: `${formatShare(present - odd.rows, present)} of the values have the shape ${shape}, with A for letters and 9 for digits. ${countedDoing(odd.rows, "value", "does", "do")} not.`,
      advice:
        "Were these typed by hand, or do they come from another system? A match on the usual form will miss them.",
      explainedBy: ["empty-text", "blank-text", "garbled-text", "placeholder-values"],
    };
  },
);

/** The one shape that all but `allowed` rows could share, if there is one. Shapes are costly, so cheap signs come first. */
async function usualShape(job: Job, column: MeasuredColumn, allowed: number): Promise<string | null> {
  const { counts, facts, profile } = column;
  const digitless = profile.top.filter(({ value }) => !/\d/.test(String(value)));
  if (digitless.reduce((rows, { count }) => rows + count, 0) > allowed) return null;
  const shapeSql = outlineSql("value::VARCHAR");

  const [first, ...next] = await counts.first<{ shape: string }>(
    `${shapeSql} AS shape`,
    "value IS NOT NULL",
    null,
    GLANCE,
  );
  const sharers =
    first && next.every(({ shape }) => shape === first.shape)
      ? hasOutlineSql("value::VARCHAR", first.shape)
      : null;
  const { rows } = await counts.aggregate<{ rows: number }>({
    rows: rowsWhere(sharers ?? "value::VARCHAR >= '0' AND value::VARCHAR < ':'"),
  });
  // Rows that share a shape agree on either test, so many on both sides of it rule one out.
  if (rows > allowed && facts.present - rows > allowed) return null;
  // With no odd row there is nothing to tell.
  if (first && sharers !== null && rows > allowed) return rows === facts.present ? null : first.shape;

  // Among values of over twice the rows that may be odd, the usual shape must be the commonest.
  const enough = 2 * allowed + 1;
  const likelyEnough = Math.ceil((enough * (profile.distinct ?? 0)) / facts.present);
  for (const values of new Set([likelyEnough, enough])) {
    const { shape, others, seen } = await job.one<{ shape: string; others: number; seen: number }>(
      `SELECT arg_max(shape, n) AS shape, sum(n) - max(n) AS others, sum(n) AS seen FROM (
         SELECT ${shapeSql} AS shape, sum(n) AS n
         FROM (FROM ${counts.relation} WHERE value IS NOT NULL LIMIT ${values})
         GROUP BY shape
       )`,
    );
    if (others > allowed) return null;
    if (seen >= enough) return shape;
  }
  return null;
}
