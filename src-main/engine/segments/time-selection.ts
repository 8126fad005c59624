import type { TimeSelection, TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { joinConditions, quoteText } from "../db/sql.ts";
import type { CompiledSelection } from "../rows/compile-selection.ts";
import { findColumn, type Table } from "../rows/table.ts";
import { timeSql, type TimeSql } from "./time-sql.ts";

export function compileTimeSelection(selection: TimeSelection, table: Table): CompiledSelection {
  const sql = (source: TimeSource): TimeSql => timeSql(source, findColumn(table.columns, source.column));
  const marking = (sources: TimeSource[], conditions: string[]): CompiledSelection => {
    const condition = joinConditions(conditions, "AND");
    return { condition, order: [], marks: sources.map(({ column }) => ({ column, condition })) };
  };
  switch (selection.type) {
    case "window": {
      const { clock } = sql(selection.time);
      return marking(
        [],
        [`${clock} >= ${clockSql(selection.from)}`, `${clock} < ${clockSql(selection.before)}`],
      );
    }
    case "no-time": {
      const time = sql(selection.time);
      return marking(
        [selection.time],
        [selection.because ? time[selection.because] : `${time.clock} IS NULL`],
      );
    }
    case "duration": {
      const { start, end, over, upTo } = selection;
      const micros = `${sql(end).micros} - ${sql(start).micros}`;
      const bounds = [
        ...(over === undefined ? [] : [`${micros} > ${over}`]),
        ...(upTo === undefined ? [] : [`${micros} <= ${upTo}`]),
      ];
      return marking([start, end], bounds.length > 0 ? bounds : [`(${micros}) IS NOT NULL`]);
    }
  }
}

function clockSql(clock: string): string {
  // ISO 8601 puts a sign before a year past 9999, and DuckDB does not.
  return `${quoteText(`${clock.replace(/^\+0*/, "").replace("T", " ")}:00`)}::TIMESTAMP`;
}
