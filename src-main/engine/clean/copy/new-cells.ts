import type { Workbook } from "../../sources/xlsx/workbook.ts";
import { element, type NewCell } from "./sheet-xml.ts";

const EXACT_NUMBER = /^-?(?=(?:\.?\d){1,15}$)(?:0|[1-9]\d*)(?:\.\d+)?$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d))?$/;
const DAY_MS = 86_400_000;
/** Before this day, Excel's count is off by a leap day that never was. */
const FIRST_SOUND_DAY = 61;
const TIME_FORMATS = ["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"];
/** Excel keeps the numbers of formats up to this one for its own. */
const LAST_BUILT_IN = 163;

/** Which of a column's new texts are to be cells of another kind. */
export interface ColumnKinds {
  numbers: boolean;
  times: boolean;
  booleans: boolean;
}

/** Text is written in the cell itself, where it is never a formula. */
export function textCell(text: string): NewCell {
  const escaped = text
    .replace(
      /_(?=x[\da-f]{4}_)|(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/giu,
      (mark) => `_x${mark.charCodeAt(0).toString(16).padStart(4, "0")}_`,
    )
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return (style) => ({
    style,
    type: "inlineStr",
    content: `<is><t xml:space="preserve">${escaped}</t></is>`,
  });
}

export function newCell(
  text: string | null,
  kinds: ColumnKinds,
  { styles, countsFrom1904 }: Workbook,
): NewCell {
  if (text === null) return (style) => ({ style, content: "" });
  const means = (style: string | undefined): string => styles[Number(style ?? 0)]?.means ?? "number";
  if (kinds.numbers && EXACT_NUMBER.test(text))
    return (style) => ({ style: means(style) === "number" ? style : undefined, content: `<v>${text}</v>` });
  if (kinds.booleans && (text === "true" || text === "false"))
    return (style) => ({ style, type: "b", content: `<v>${Number(text === "true")}</v>` });
  const [, day, clock] = (kinds.times && styles.length > 0 && ISO_TIME.exec(text)) || [];
  const dayZero = countsFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const days = (Date.parse(`${day ?? ""}T${clock ?? "00:00:00"}Z`) - dayZero) / DAY_MS;
  if (!(days >= FIRST_SOUND_DAY)) return textCell(text);
  return (style) => ({
    style: means(style).startsWith("date") ? style : String(styles.length + (clock ? 1 : 0)),
    content: `<v>${days}</v>`,
  });
}

/** Adds the styles that `newCell` gives to times. */
export function withTimeStyles(xml: string): string {
  const used = Array.from(xml.matchAll(/numFmtId=["'](\d+)/g), ([, id]) => Number(id));
  const first = used.reduce((most, id) => Math.max(most, id), LAST_BUILT_IN) + 1;
  const extend = (text: string, list: string, entry: (id: number, code: string) => string): string =>
    text.replace(element(list), (_all, prefix: string, _count, old: string = "") => {
      const added = TIME_FORMATS.map((code, at) => `<${prefix}${entry(first + at, code)}/>`);
      return `<${prefix}${list}>${old}${added.join("")}</${prefix}${list}>`;
    });
  const withList = element("numFmts").test(xml)
    ? xml
    : xml.replace(/<((?:\w+:)?)styleSheet[^>]*>/, "$&<$1numFmts/>");
  return extend(
    extend(withList, "numFmts", (id, code) => `numFmt numFmtId="${id}" formatCode="${code}"`),
    "cellXfs",
    (id) => `xf numFmtId="${id}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"`,
  );
}
