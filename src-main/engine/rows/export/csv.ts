import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import type { Job } from "../../db/job.ts";
import { quoteName, quoteText } from "../../db/quote.ts";
import { isFloat, isInstant } from "../../db/types.ts";
import { copyRows, type ExportedRows } from "./row-writer.ts";

// Both patterns mean the same to JavaScript, for the header, and to DuckDB, for the cells.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A signed number, or a lone dash: a spreadsheet runs neither. */
const HARMLESS = /^ *([+-][.,]?\d[\d.,]*([eE][+-]?\d+)?%?|-) *$/;

/** A cell that a spreadsheet would run gets a leading apostrophe. Empty text is `""`; missing is nothing. */
export async function writeCsv(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  const formulas = await countFormulas(job, rows);
  const cells = rows.columns.map((column, at) => {
    const cell = quoteName(column.name);
    const value = formulas[at] ? `if(${isFormula(column)}, '''', '') || ${cell}::VARCHAR` : cell;
    return `${value} AS ${quoteName(isFormulaName(column) ? `'${column.name}` : column.name)}`;
  });
  return {
    rows: await copyRows(job, cells, rows.query, path, "FORMAT csv, HEADER, COMPRESSION none"),
    guardedCells: formulas.reduce((sum, count) => sum + count, rows.columns.filter(isFormulaName).length),
  };
}

async function countFormulas(job: Job, { query, columns }: ExportedRows): Promise<number[]> {
  const counts = columns.map((column, at) => `count(nullif(${isFormula(column)}, false)) AS c${at}`);
  const row = await job.one<Record<string, number>>(`SELECT ${counts.join(", ")} FROM (${query})`);
  return columns.map((_, at) => row[`c${at}`] ?? 0);
}

function isFormulaName({ name }: TypedColumn): boolean {
  return FORMULA.test(name) && !HARMLESS.test(name);
}

function isFormula({ name, type, category }: TypedColumn): string {
  const cell = quoteName(name);
  const text = `${cell}::VARCHAR`;
  // A spreadsheet takes -inf for a formula that negates a name.
  if (isFloat(type)) return `if(isfinite(${cell}), false, starts_with(${text}, '-'))`;
  if (isInstant(type)) return `${cell} = '-infinity'::${type}`;
  if (category !== "text" && category !== "other") return "false";
  return `(regexp_matches(${text}, ${quoteText(FORMULA.source)})
    AND NOT regexp_matches(${text}, ${quoteText(HARMLESS.source)}))`;
}
