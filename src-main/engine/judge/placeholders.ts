import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import { quoteText } from "../db/sql.ts";
import { rowsWhere, tally } from "../measure/frequencies.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { eachColumn, isText, valuesFound } from "./judge.ts";
import { rowsHold } from "./sentences.ts";

const MARKERS = ["NA", "N/A", "NULL", "\\N", "#N/A", "-", ".", "?", "NONE"];
const LONGEST_PADDED_MARKER = 8;
const MOST_NONE = 0.05;
const SENTINELS = [-999, -9999, 99999];

async function textPlaceholders(column: MeasuredColumn): Promise<Scalar[]> {
  if ((column.profile.length?.min ?? 0) > LONGEST_PADDED_MARKER) return [];
  const isMarker = `CASE WHEN strlen(value::VARCHAR) <= ${LONGEST_PADDED_MARKER}
    THEN upper(trim(value::VARCHAR)) IN (${MARKERS.map(quoteText).join(", ")}) ELSE false END`;
  const { values } = await tally(column, isMarker, 1000);
  const marker = (value: Scalar): string => String(value).trim().toUpperCase();
  const rowsOf = (wanted: string): number =>
    values.reduce((rows, { value, count }) => rows + (marker(value) === wanted ? count : 0), 0);
  const real = new Set<string>();
  // A common None is an answer, as in "damage: None".
  if (rowsOf("NONE") >= MOST_NONE * column.facts.present) real.add("NONE");
  if (rowsOf("NA") > 0 && (await holdsTwoLetterCodes(column, isMarker))) real.add("NA");
  return values.map(({ value }) => value).filter((value) => !real.has(marker(value)));
}

/** Among such codes, NA is Namibia, North America or sodium. */
async function holdsTwoLetterCodes(column: MeasuredColumn, isMarker: string): Promise<boolean> {
  const { codes, others } = await column.counts.aggregate<{ codes: number; others: number }>(
    {
      codes: rowsWhere("regexp_full_match(other, '[A-Z][A-Za-z]|[a-z]{2}')"),
      others: rowsWhere("other IS NOT NULL"),
    },
    { derived: { other: `CASE WHEN NOT ${isMarker} THEN value::VARCHAR END` } },
  );
  return codes * 2 > others;
}

/** A sentinel is far when it lies outside all other numbers by half its own size. */
async function numberPlaceholders(column: MeasuredColumn): Promise<Scalar[]> {
  const { min, max } = column.profile;
  if (!SENTINELS.some((sentinel) => sentinel === min || sentinel === max)) return [];
  const isSentinel = `value::DOUBLE IN (${SENTINELS.join(", ")})`;
  const { low, high } = await column.counts.aggregate<{ low: number | null; high: number | null }>(
    { low: "min(other)", high: "max(other)" },
    {
      derived: { other: `CASE WHEN isfinite(value::DOUBLE) AND NOT ${isSentinel} THEN value::DOUBLE END` },
      grouped: false,
    },
  );
  if (low === null || high === null) return [];
  const { values } = await tally(column, isSentinel);
  return values
    .map(({ value }) => Number(value))
    .filter((sentinel) => Math.max(low - sentinel, sentinel - high) >= Math.abs(sentinel) / 2);
}

export const placeholderValues = eachColumn(
  "placeholder-values",
  (column) => isText(column) || column.category === "number",
  async (column) => {
    const values = await (isText(column) ? textPlaceholders : numberPlaceholders)(column);
    if (values.length === 0) return null;
    const found = await valuesFound(column, { type: "values", column: column.name, values });
    return {
      ...found,
      summary: `${rowsHold(found.rows)} what looks like a stand-in for “no value”, which is counted as a value.`,
      advice: "If these mean “unknown”, store them as null, so that counts and averages leave them out.",
      explainedBy: ["numbers-as-text", "dates-as-text"],
    };
  },
);
