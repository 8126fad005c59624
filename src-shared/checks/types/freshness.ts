import { parseDuration } from "../../segments/durations.ts";
import { formatDuration } from "../../wording/numbers.ts";
import { CheckFault } from "../check-fault.ts";
import { tableCheck } from "../define-check.ts";

export const freshness = tableCheck({
  title: "Freshness",
  asks: "The newest time is recent.",
  fields: [
    { kind: "column" },
    {
      kind: "duration",
      key: "maxAge",
      label: "Oldest",
      hint: "How old the newest value may be: 30m, 6h, 2d or 1w.",
      initial: "1d",
    },
  ],
  demand: ({ maxAge }, subject) => `the newest ${subject} is at most ${maxAge} old`,
  async observe(check, data) {
    const column = await data.column(check.column);
    const [found] = await data.select<{ present: number; newest: number | null }>(
      [column],
      `SELECT count(*) AS present, max(${column.microsSql() ?? "NULL"}) / 1000 AS newest
       FROM data WHERE ${column.finiteSql}`,
    );
    const query = `SELECT max(${column.sql}) FROM data`;
    if (!found?.present) return { passes: false, detail: `${column.name} has no value.`, query };
    if (found.newest === null)
      throw new CheckFault(
        `"${column.name}" holds no dates or times.`,
        "Choose another column, or give its format under textAsTime.",
      );
    const age = Math.round(Date.now() - found.newest) / 1000;
    const detail = `The newest value is ${new Date(found.newest).toISOString().replace(".000", "")}.`;
    return { passes: age <= (parseDuration(check.maxAge) ?? NaN), observed: age, detail, query };
  },
  figure: ({ maxAge }, age) =>
    `${formatDuration(Math.abs(age))} ${age < 0 ? "ahead" : "old"} (at most ${maxAge} old)`,
});
