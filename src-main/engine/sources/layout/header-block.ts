import { isBalanceLine } from "./balances.ts";
import { compareKinds, filled, isNoName, kindOf, namesColumns, type Cells } from "./cell-kinds.ts";

const MOST_UNDER_HEADER = 3;
const ROWS_COMPARED = 50;
const MOST_PROPERTIES = 12;
const MOST_HEADER_LINES = 4;
const RULE = /^[\s:+]*[-=_─]{2,}[-=_─\s:+]*$/;
const UNIT =
  /^([[(].*[\])]|[%‰$€£¥]|°[CFK]?|deg ?[CF]?|\S{1,6}\/\S{1,6}|[nµμumcdhkMG]?(m[23²³]?|g|s|l|Hz|Pa|Wh?|V|A|J|N|K|B|bar|mol)|C|F|h|min|sec|seconds|hours|days|years|ppm|ppb|rpm|lbs?|ft|in|mph|psi|EUR|USD|GBP|CHF|UTC)$/i;

/** Whether `upper` holds headings that each span several of the names in `lower`. */
export function isHeaderOfTwoRows(upper: Cells, lower: Cells, below: readonly Cells[]): boolean {
  const [headings, names] = [upper, lower].map((row) => lower.map((_, at) => row[at]?.trim() ?? "")) as [
    string[],
    string[],
  ];
  const spans = headings.some((heading, at) => heading !== "" && names[at] !== "" && headings[at + 1] === "");
  const covers = names.every((name, at) => name !== "" || headings[at] !== "");
  if (!spans || !covers || upper.length < 2 || !namesColumns(lower, below)) return false;
  // A title stands alone over the first column, or has a date beside it.
  if (headings.some((heading) => kindOf(heading) === "time" || heading.endsWith(":"))) return false;
  const areSeveral = headings.filter((heading) => heading !== "").length > 1;
  if (headings[0] === "") return areSeveral || names.length > 2;
  const joined = names.map((name, at) => `${headings.slice(0, at + 1).findLast(Boolean)} ${name}`);
  const tellsApart = new Set(names).size < names.length && new Set(joined).size === names.length;
  return areSeveral && (names[0] === "" || tellsApart);
}

/**
 * The lines of a header that stands over the figures alone, beside columns that name the rows, as in a cross table.
 * pandas adds a last line that names only those columns: `stub` says how many. Null for a header of one line.
 */
export function stackedHeader(rows: readonly Cells[]): { lines: number; stub: number } | null {
  const [top = []] = rows;
  const indent = top.findIndex((cell) => cell.trim() !== "");
  const from = Math.max(1, indent);
  const isLevel = (row: Cells): boolean =>
    row.length === top.length && filled(row.slice(from)).length === top.length - from && !row.some(isNoName);
  const levels = rows.slice(0, MOST_HEADER_LINES + 1).findIndex((row) => !isLevel(row));
  if (levels < 2 || indent < 0 || top.length < 2) return null;
  const last = rows[levels] ?? [];
  const stub = filled(last).length === from && filled(last.slice(from)).length === 0 ? from : 0;
  const lines = levels + Math.sign(stub);
  const [header, below] = [rows.slice(0, levels), rows.slice(lines, lines + ROWS_COMPARED)];
  if (!header.every((row) => namesColumns(row, below)) || !below[0]?.[0]?.trim()) return null;
  // Where the levels have names, only a name over dates or numbers tells the last line from a row of missing values.
  if (indent === 0) return stub > 0 && namesColumns(last, below) ? { lines, stub } : null;
  const areDistinct = new Set(top.slice(indent)).size === top.length - indent;
  if (header.some((row) => filled(row.slice(0, indent)).length > 0) && (stub === 0 || areDistinct))
    return null;
  const areUnits = areDistinct && rowsUnderHeader(top, rows.slice(1)).count > 0;
  return stub === 0 && areUnits ? null : { lines, stub };
}

/** How many rows of units, labels or dashes follow the header, and whether the row after them may be one more. */
export function rowsUnderHeader(names: Cells, rows: readonly Cells[]): { count: number; isUnclear: boolean } {
  if (names.length === 1) return { count: Number(isRuleOverList(names, rows)), isUnclear: false };
  const properties = countProperties(rows);
  if (properties > 0) return { count: properties, isUnclear: false };
  for (let count = 0; ; count++) {
    const [row = [], ...below] = rows.slice(count, count + ROWS_COMPARED);
    const isRule =
      row.some((cell) => RULE.test(cell)) && row.every((cell) => RULE.test(cell) || /^\s*-?\s*$/.test(cell));
    const found = isRule || isBalanceLine(row, below) ? "labels" : labelsOrData(names, row, below, count > 0);
    if (found !== "labels" || count === MOST_UNDER_HEADER || below.length === 0)
      return { count, isUnclear: found === "unclear" };
  }
}

/** Two dashes also stand for a missing value, so they must be as long as the name, and come once. */
function isRuleOverList([name = ""]: Cells, [[cell = ""] = [], ...below]: readonly Cells[]): boolean {
  return (
    /^-{2,}$/.test(cell) &&
    cell.length >= name.length &&
    below.length > 0 &&
    !below.some(([other]) => other === cell)
  );
}

/** Statistics offices list what they know of each series, such as its unit and its release date, above its periods. */
function countProperties(rows: readonly Cells[]): number {
  const count = rows.findIndex(([key = ""]) => !/^\p{L}\D*$/u.test(key));
  if (count < 3 || count > MOST_PROPERTIES) return 0;
  const [properties, periods] = [rows.slice(0, count), rows.slice(count, count + ROWS_COMPARED)];
  const hasNoFigure = (row: Cells): boolean => {
    const columns = compareKinds(row, periods).slice(1);
    return columns.some(({ under }) => under === "number") && columns.every(({ own }) => own !== "number");
  };
  const areProperties =
    new Set(properties.map(([key]) => key)).size === count &&
    periods.slice(0, 3).every(([key = ""]) => /^(1[6-9]|20)\d\d\b/.test(key)) &&
    properties.every(hasNoFigure);
  return areProperties ? count : 0;
}

function labelsOrData(
  names: Cells,
  row: Cells,
  below: readonly Cells[],
  followsLabels: boolean,
): "labels" | "data" | "unclear" {
  const isValue = (cell: string): boolean =>
    !["text", "empty"].includes(kindOf(cell)) || /^#.+[!?]$/.test(cell);
  if (row.some(isValue)) return "data";
  const columns = compareKinds(row, below).map((kinds, at) => ({
    ...kinds,
    at,
    cell: row[at]?.trim() ?? "",
  }));
  const worded = columns.filter(({ own }) => own === "text");
  const overTyped = worded.filter(({ under }) => under !== "text" && under !== "empty");
  const recurs = worded.some(({ cell, at }) => below.some((other) => other[at]?.trim() === cell));
  if (overTyped.length === 0 || recurs) return "data";
  const letters = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const describes = ({ cell, at }: (typeof worded)[number]): boolean =>
    UNIT.test(cell) ||
    cell.startsWith("{") ||
    (letters(names[at]).length > 1 && letters(cell).includes(letters(names[at])));
  const different = new Set(overTyped.map(({ cell }) => cell.toLowerCase())).size;
  const isOnlyOverTyped = worded.length === overTyped.length;
  // Three words such as absent, exempt and pending may be one pupil's marks. Phrases, or names that are mere codes, tell labels.
  const explains = ({ cell, at }: (typeof worded)[number]): boolean =>
    /\S \S+ \S|\?/.test(cell) || /^\p{L}{1,3}_?\d/u.test(names[at] ?? "");
  const telling = overTyped.filter((column) => describes(column) || (different >= 3 && explains(column)));
  const areMost =
    overTyped.length > 1 && telling.length * 2 >= overTyped.length && (isOnlyOverTyped || different > 1);
  if (areMost || worded.every(describes) || (followsLabels && isOnlyOverTyped)) return "labels";
  return different > 1 ? "unclear" : "data";
}

/** Whether a first row of text is like the rows under it: a value of it comes again, or is no name for a column. */
export function isTextData(row: Cells, below: readonly Cells[]): boolean {
  const isAddress = (text: string): boolean => /^\S+@\S+\.\w+$|^https?:\/\//.test(text);
  const compared = below
    .slice(0, ROWS_COMPARED)
    .filter((other) => other.some((cell, at) => cell !== row[at]));
  const isLikeColumn = (cell: string, at: number): boolean =>
    isAddress(cell)
      ? compared.some((other) => isAddress(other[at] ?? ""))
      : compared.filter((other) => other[at] === cell).length > 1 && kindOf(cell) === "text";
  return row.some(isLikeColumn) && !namesColumns(row, compared);
}
