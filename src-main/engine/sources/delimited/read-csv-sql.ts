import { pathList, quoteName, quoteText } from "../../db/quote.ts";

/** A separator that no ordinary text holds. */
export const UNIT_SEPARATOR = "\u001f";

export interface CsvShape {
  names: readonly string[];
  delimiter: string;
  escape?: string;
  /** More of read_csv's settings, each as `name = value`. */
  settings?: readonly string[];
}

/** True for a row of separators only. */
export function isEmptyRow(names: readonly string[]): string {
  return `coalesce(${names.map(quoteName).join(", ")}) IS NULL`;
}

/** A call of DuckDB's reader that guesses nothing, and gives every column as text. */
export function readCsvSql(
  paths: string[],
  { names, delimiter, escape = '"', settings = [] }: CsvShape,
): string {
  const all = [
    pathList(paths),
    "auto_detect = false",
    "header = false",
    "hive_partitioning = false",
    `delim = ${quoteText(delimiter)}`,
    `quote = '"'`,
    `escape = ${quoteText(escape)}`,
    ...settings,
    `columns = {${names.map((name) => `${quoteName(name)}: 'VARCHAR'`).join(", ")}}`,
  ];
  return `read_csv(${all.join(", ")})`;
}
