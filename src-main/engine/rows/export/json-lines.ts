import type { RowsExported } from "../../../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { isFloat, isInstant, isWholeNumber } from "../../db/types.ts";
import { copyRows, type ExportedColumn, type ExportedRows } from "./row-writer.ts";

const JSON_TOKEN = String.raw`"(?:[^"\\]|\\.)*"|NaN|-?Infinity|.`;
const JSON_NUMBER = String.raw`-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?`;

/** As in a report, a number that JSON cannot hold exactly is a string, and a time is ISO 8601. */
export async function writeJsonLines(job: Job, rows: ExportedRows, path: string): Promise<RowsExported> {
  const cells = rows.columns.map((column) => `${withOwnDigits(column)} AS ${quoteName(column.name)}`);
  return {
    rows: await copyRows(job, cells, rows.query, path, "FORMAT json, COMPRESSION none"),
    guardedCells: 0,
  };
}

/** A whole number among fractions gains no `.0`. */
function withOwnDigits(column: ExportedColumn): string {
  const { written, category } = column;
  const value = jsonValue(column);
  if (written === undefined || category !== "number") return value;
  const keeps = `regexp_full_match(${written}, '${JSON_NUMBER}') AND TRY_CAST(${written} AS DOUBLE) = ${quoteName(column.name)}::DOUBLE`;
  return `CASE WHEN ${keeps} AND json_type(${value}) <> 'VARCHAR' THEN ${written}::JSON ELSE ${value} END`;
}

function jsonValue({ name, type, category }: TypedColumn): string {
  const cell = quoteName(name);
  const text = `${cell}::VARCHAR`;
  const numberIf = (exact: string): string => `if(${exact}, to_json(${cell}), to_json(${text}))`;
  if (isFloat(type)) return `if(isfinite(${cell}), to_json(${cell}), to_json(to_json(${cell})::VARCHAR))`;
  if (isWholeNumber(type)) return numberIf(`abs(TRY_CAST(${cell} AS DOUBLE)) <= ${Number.MAX_SAFE_INTEGER}`);
  if (category === "number") return numberIf(`TRY_CAST(${cell}::DOUBLE::VARCHAR AS ${type}) = ${cell}`);
  if (isInstant(type)) return `replace(regexp_replace(${text}, ' (\\d\\d:)', 'T\\1'), '+00', 'Z')`;
  return category === "other" && /DOUBLE|FLOAT/.test(type) ? withNonFiniteQuoted(`to_json(${cell})`) : cell;
}

/** Inside a list or a map DuckDB writes a bare NaN, which is not JSON. */
function withNonFiniteQuoted(json: string): string {
  const quoted = `list_transform(
    regexp_extract_all(${json}, '${JSON_TOKEN}'),
    lambda token: if(token IN ('NaN', 'Infinity', '-Infinity'), '"' || token || '"', token))`;
  return `if(regexp_matches(${json}, 'NaN|Infinity'), array_to_string(${quoted}, '')::JSON, ${json})`;
}
