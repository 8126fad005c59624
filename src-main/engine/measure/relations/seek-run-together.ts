import type { Selection } from "../../../../src-shared/schema/selection.ts";
import { quoteText } from "../../db/quote.ts";
import { LAST_WORD } from "../../values/text.ts";
import type { MeasuredColumn } from "../measured-column.ts";
import { neighbours } from "./sighting.ts";

const FEWEST_SIGNS = 2;
const GLANCED_VALUES = 5000;

export interface RunTogether {
  selection: Extract<Selection, { type: "run-together" }>;
  column: MeasuredColumn;
  /** A condition on the column's frequencies: the value ends with one of the other column's. */
  ending: string;
}

/** Where a column has gaps, and values of the one beside it end with its values, two cells may have become one. */
export async function seekRunTogether(columns: readonly MeasuredColumn[]): Promise<RunTogether[]> {
  const found = columns.flatMap((from, place) => {
    const words = (from.facts.commonest ?? [])
      .map(({ value }) => String(value))
      .filter((text) => /^[^ ,;]{2,}$/.test(text));
    const missing = from.profile.missing ?? 0;
    if (missing < FEWEST_SIGNS || missing > from.facts.present || words.length < 0.5 * from.distinct)
      return [];
    const ending = `regexp_extract(value::VARCHAR, '${LAST_WORD}', 1) IN (${words.map(quoteText).join(", ")})`;
    const ends = (text: string): boolean => words.includes(new RegExp(LAST_WORD).exec(text)?.[1] ?? "");
    return neighbours(columns, place, 1).map(async (column): Promise<RunTogether[]> => {
      const { commonest } = column.facts;
      if (commonest === undefined) return [];
      const isGlanced = `hash(value) % ${Math.ceil(column.distinct / GLANCED_VALUES)} = 0`;
      const signs =
        commonest.length >= column.distinct
          ? commonest.filter(({ value }) => ends(String(value)))
          : await column.counts.first("n", `CASE WHEN ${isGlanced} THEN ${ending} END`, null, FEWEST_SIGNS);
      const selection = { type: "run-together", column: column.name, beside: from.name } as const;
      return signs.length < FEWEST_SIGNS ? [] : [{ selection, column, ending }];
    });
  });
  return (await Promise.all(found)).flat();
}
