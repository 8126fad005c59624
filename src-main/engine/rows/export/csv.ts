import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import type { Job } from "../../db/job.ts";
import { quoteName, quoteText } from "../../db/quote.ts";
import { isFloat, isInstant, typedColumn } from "../../db/types.ts";
import { copyRows, type ExportedRows } from "./row-writer.ts";

// The patterns mean the same to JavaScript, for the header, and to DuckDB, for the cells.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
/** A signed number, or a lone dash: a spreadsheet runs neither. */
const HARMLESS = /^ *([+-][.,]?\d[\d.,]*([eE][+-]?\d+)?%?|-) *$/;
/** Where the separator is a semicolon or a tab, a spreadsheet cuts a cell here, quoted or not. */
const PIECE = /[;\t\r\n][^;\t\r\n]*/g;
const FIRST_PIECE = /^[^;\t\r\n]*/;
const FORMULA_PIECE = /[;\t\r\n][ "]*[=+\-@＝＋－＠]/;

/** Whatever a spreadsheet would run gets a leading apostrophe. Empty text is `""`; missing is nothing. */
export async function writeCsv(job: Job, typed: ExportedRows, path: string): Promise<RowsExported> {
  const rows = asWritten(typed);
  const formulas = await countFormulas(job, rows);
  const cells = rows.columns.map((column, at) => {
    const cell = quoteName(column.name);
    const value = formulas[at]
      ? `if(${isFormula(column)}, '''', '') || ${withGuardedPieces(`${cell}::VARCHAR`)}`
      : cell;
    return `${value} AS ${quoteName(guardedName(column))}`;
  });
  return {
    rows: await copyRows(job, cells, rows.query, path, "FORMAT csv, HEADER, COMPRESSION none"),
    guardedCells: formulas.reduce(
      (sum, count) => sum + count,
      rows.columns.filter((column) => guardedName(column) !== column.name).length,
    ),
  };
}

function asWritten({ query, columns }: ExportedRows): ExportedRows {
  const cells = columns.map(({ name, written }) => `${written ?? quoteName(name)} AS ${quoteName(name)}`);
  return {
    query: `SELECT ${cells.join(", ")} FROM (${query})`,
    columns: columns.map((column) => (column.written ? typedColumn(column.name, "VARCHAR") : column)),
  };
}

async function countFormulas(job: Job, { query, columns }: ExportedRows): Promise<number[]> {
  const counts = columns.map((column, at) => `count(nullif(${needsGuard(column)}, false)) AS c${at}`);
  const row = await job.one<Record<string, number>>(`SELECT ${counts.join(", ")} FROM (${query})`);
  return columns.map((_, at) => row[`c${at}`] ?? 0);
}

function guardedName({ name }: TypedColumn): string {
  const guarded = name.replace(PIECE, (piece) =>
    FORMULA_PIECE.test(piece) && !HARMLESS.test(piece.slice(1))
      ? `${piece.charAt(0)}'${piece.slice(1)}`
      : piece,
  );
  return FORMULA.test(name) && !HARMLESS.test(name) ? `'${guarded}` : guarded;
}

function withGuardedPieces(text: string): string {
  const [formula, harmless] = [quoteText(FORMULA_PIECE.source), quoteText(HARMLESS.source)];
  return `CASE WHEN regexp_matches(${text}, ${formula})
    THEN regexp_extract(${text}, ${quoteText(FIRST_PIECE.source)}) || array_to_string(list_transform(
      regexp_extract_all(${text}, ${quoteText(PIECE.source)}),
      lambda piece: if(
        regexp_matches(piece, ${formula}) AND NOT regexp_matches(piece[2:], ${harmless}),
        piece[1] || '''' || piece[2:],
        piece)), '')
    ELSE ${text} END`;
}

function needsGuard(column: TypedColumn): string {
  if (column.category !== "text" && column.category !== "other") return isFormula(column);
  const text = `${quoteName(column.name)}::VARCHAR`;
  return `(${isFormula(column)} OR ${withGuardedPieces(text)} <> ${text})`;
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
