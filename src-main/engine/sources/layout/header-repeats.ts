import { joinConditions, quoteName, quoteText } from "../../db/quote.ts";
import type { Cells } from "./cell-kinds.ts";

const CELLS_SOUGHT = 4;

/** A header's lines, and the units or dashes under it. A line is telling when no row of data could equal it. */
export type HeaderBlock = { cells: Cells; isTelling: boolean }[];

/** Each of several files that were joined may have brought its byte order mark, which hides a quote. */
function filledTexts(cells: readonly (string | null | undefined)[]): string[] {
  return cells.flatMap((cell) => cell?.replace(/^\uFEFF"(.*)"$/, "$1").trim() || []);
}

/** Notices the rows that are the header again, as where exports were joined or a printout starts a page. */
export class HeaderRepeats {
  readonly rows: number[] = [];
  private readonly block: { texts: string[]; isTelling: boolean }[];

  constructor(block: HeaderBlock) {
    this.block = block.map(({ cells, isTelling }) => ({ texts: filledTexts(cells), isTelling }));
  }

  notice(cells: readonly (string | null | undefined)[], row: number): boolean {
    const first = cells.find((cell) => cell?.trim()) ?? "";
    const follows = this.rows.at(-1) === row - 1;
    const repeats = this.block.some(
      ({ texts, isTelling }) =>
        (isTelling || follows) &&
        first.includes(texts[0] ?? "") &&
        filledTexts(cells).join("\n") === texts.join("\n"),
    );
    if (repeats) this.rows.push(row);
    return repeats;
  }
}

/**
 * SQL that holds for the rows that repeat a telling line as it was written, and for hardly any other.
 * It only compares, so that DuckDB can rule out whole blocks of rows by their extremes.
 */
export function mayRepeatSql(block: HeaderBlock, names: readonly string[]): string {
  const conditions = block
    .filter(({ isTelling }) => isTelling)
    .map(({ cells }) => {
      const equals = names.flatMap((name, at) => {
        const text = cells[at] ?? "";
        const forms = at === 0 ? [text, `\uFEFF${text}`, `\uFEFF"${text}"`] : [text];
        return text.trim() === "" ? [] : `${quoteName(name)} IN (${forms.map(quoteText).join(", ")})`;
      });
      return joinConditions(equals.slice(0, CELLS_SOUGHT), "AND");
    });
  return joinConditions(conditions, "OR");
}
