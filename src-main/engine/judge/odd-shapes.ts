import { formatShare } from "../../../src-shared/wording/numbers.ts";
import { shapeOf } from "../rows/text-conditions.ts";
import { eachColumn, isText, valuesFound } from "./judge.ts";
import { countedDoing } from "./sentences.ts";
import { writtenAs } from "./stored-as-text.ts";

const FEWEST_TEXTS = 100;
const MOST_ODD = 0.01;

export const oddShapes = eachColumn(
  "odd-shapes",
  (column, found) =>
    isText(column) && column.facts.present >= FEWEST_TEXTS && writtenAs(column, found) === null,
  async (column, { job }) => {
    const { present } = column.facts;
    const allowed = Math.floor(present * MOST_ODD);
    const digitless = column.profile.top.filter(({ value }) => !/\d/.test(String(value)));
    if (digitless.reduce((rows, { count }) => rows + count, 0) > allowed) return null;
    // Shapes are costly. Among values of over twice the rows that may be odd, the usual shape must be the commonest.
    const { shape, others } = await job.one<{ shape: string; others: number }>(
      `SELECT arg_max(shape, n) AS shape, sum(n) - max(n) AS others FROM (
         SELECT ${shapeOf("value::VARCHAR")} AS shape, sum(n) AS n
         FROM (FROM ${column.frequencies} WHERE value IS NOT NULL LIMIT ${2 * allowed + 1})
         GROUP BY shape
       )`,
    );
    if (others > allowed || !shape.includes("9")) return null;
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
