import type { TimeSelection, TimeSource } from "../../../src-shared/schema/time-selection.ts";
import { joinConditions, quoteText } from "../db/quote.ts";
import { marking, type CompiledSelection } from "./compiled-selection.ts";
import { timeSql, type TimeSql } from "./time-sql.ts";
import { findColumn, type TypedRows } from "./typed-rows.ts";

export function compileTimeSelection(selection: TimeSelection, table: TypedRows): CompiledSelection {
  const sql = (source: TimeSource): TimeSql => timeSql(source, findColumn(table.columns, source.column));
  const meeting = (sources: TimeSource[], conditions: string[]): CompiledSelection =>
    marking(
      sources.map(({ column }) => column),
      joinConditions(conditions, "AND"),
    );
  switch (selection.type) {
    case "window": {
      const { clock } = sql(selection.time);
      return meeting(
        [],
        [`${clock} >= ${clockSql(selection.from)}`, `${clock} < ${clockSql(selection.before)}`],
      );
    }
    case "no-time": {
      const time = sql(selection.time);
      return meeting(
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
      return meeting([start, end], bounds.length > 0 ? bounds : [`(${micros}) IS NOT NULL`]);
    }
  }
}

function clockSql(clock: string): string {
  // ISO 8601 puts a sign before a year past 9999, and DuckDB does not.
  return `${quoteText(`${clock.replace(/^\+0*/, "").replace("T", " ")}:00`)}::TIMESTAMP`;
}
