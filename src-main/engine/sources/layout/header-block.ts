import { compareKinds, kindOf, namesColumns, type Cells } from "./cell-kinds.ts";

const MOST_UNDER_HEADER = 3;
const ROWS_COMPARED = 50;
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

/** How many rows of units, labels or dashes follow the header, and whether the row after them may be one more. */
export function rowsUnderHeader(names: Cells, rows: readonly Cells[]): { count: number; isUnclear: boolean } {
  for (let count = 0; ; count++) {
    const [row = [], ...below] = rows.slice(count, count + ROWS_COMPARED);
    const isRule =
      row.some((cell) => RULE.test(cell)) && row.every((cell) => RULE.test(cell) || /^\s*-?\s*$/.test(cell));
    const found = isRule ? "labels" : labelsOrData(names, row, below, count > 0);
    if (found !== "labels" || count === MOST_UNDER_HEADER || below.length === 0)
      return { count, isUnclear: found === "unclear" };
  }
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
  const filled = columns.filter(({ own }) => own === "text");
  const overTyped = filled.filter(({ under }) => under !== "text" && under !== "empty");
  const recurs = filled.some(({ cell, at }) => below.some((other) => other[at]?.trim() === cell));
  if (overTyped.length === 0 || recurs) return "data";
  const letters = (text = ""): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  const describes = ({ cell, at }: (typeof filled)[number]): boolean =>
    UNIT.test(cell) ||
    cell.startsWith("{") ||
    (letters(names[at]).length > 1 && letters(cell).includes(letters(names[at])));
  const different = new Set(overTyped.map(({ cell }) => cell.toLowerCase())).size;
  const isOnlyOverTyped = filled.length === overTyped.length;
  // Three words such as absent, exempt and pending may be one pupil's marks. Phrases, or names that are mere codes, tell labels.
  const explains = ({ cell, at }: (typeof filled)[number]): boolean =>
    /\S \S+ \S|\?/.test(cell) || /^\p{L}{1,3}_?\d/u.test(names[at] ?? "");
  const telling = overTyped.filter((column) => describes(column) || (different >= 3 && explains(column)));
  const areMost =
    overTyped.length > 1 && telling.length * 2 >= overTyped.length && (isOnlyOverTyped || different > 1);
  if (areMost || filled.every(describes) || (followsLabels && isOnlyOverTyped)) return "labels";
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
