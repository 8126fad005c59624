import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { isInstant } from "../db/types.ts";
import { timeSql } from "../sql/time-sql.ts";
import { eachColumn, tallied } from "./judge.ts";

export const unparsedTimes = eachColumn(
  "unparsed-times",
  ({ name, type }, { setup }) => timeSource(setup, name).format !== undefined && !isInstant(type),
  async (column, { setup }) => {
    const time = timeSource(setup, column.name);
    const found = await tallied(column, timeSql(time, column, "value").unparsed);
    if (found.rows === 0) return null;
    return {
      ...found,
      summary: `${column.name} has ${counted(found.rows, "value")} that the format ${time.format ?? ""} does not read.`,
      advice:
        "Check whether these are written in another format, or are not times at all. They are in no window and no duration, and are not counted as missing.",
      selection: { type: "no-time", time, because: "unparsed" },
    };
  },
);
