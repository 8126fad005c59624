import type { CheckColumn, CheckTable } from "../../../src-shared/checks/define-check.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Job } from "../db/job.ts";
import { quoteName, quoteText } from "../db/sql.ts";
import { isInstant, isWholeNumber } from "../db/types.ts";
import type { TableColumn } from "../rows/table.ts";
import { isFinite } from "../rows/value-condition.ts";
import { timeSql } from "../segments/time-sql.ts";
import type { CheckedTable, CheckedTables } from "./checked-tables.ts";
import type { Needs } from "./confinement.ts";

export interface Checking {
  job: Job;
  setup: Setup;
  tables: CheckedTables;
}

/** A table as a type of check sees it. Each column that the check asks for goes into `needs`. */
export function lendTable(
  checking: Checking,
  needs: Needs,
  table: CheckedTable = checking.tables.data,
): CheckTable {
  const { job, setup, tables } = checking;
  const lend = (column: TableColumn): CheckColumn => lendColumn(column, table === tables.data ? setup : {});
  const sql = quoteName(table.name);
  return {
    sql,
    rows: table.rows.count,
    names: table.names,
    async column(name) {
      needs.add(table, [name]);
      return lend(await table.column(name));
    },
    async columns(names) {
      needs.add(table, names);
      return (await table.columns(names)).map(lend);
    },
    table: async (name) => lendTable(checking, needs, await tables.get(name)),
    quote: quoteText,
    async select(columns, query) {
      const rows = await table.relation(new Set(columns.map(({ name }) => name)));
      return job.all(`WITH ${sql} AS NOT MATERIALIZED ${rows}\n${query}`);
    },
  };
}

function lendColumn(column: TableColumn, { textAsTime, timeZone }: Setup): CheckColumn {
  const { name, type, category } = column;
  const sql = quoteName(name);
  const time = { column: name, format: textAsTime?.[name], zone: timeZone };
  const narrower = {
    integer: isWholeNumber(type),
    decimal: category === "number",
    datetime: isInstant(type) && type !== "DATE",
  };
  return {
    ...{ name, type, category, sql },
    finiteSql: isFinite(sql, column),
    microsSql: () => (isInstant(type) || time.format !== undefined ? timeSql(time, column).micros : null),
    typeNames: [
      ...["any", category, type.toLowerCase()],
      ...Object.entries(narrower).flatMap(([word, holds]) => (holds ? [word] : [])),
    ],
    fromText: column.reading !== null,
  };
}
