import type { StepTools } from "../../../src-shared/clean/define-step.ts";
import { quoteText } from "../db/quote.ts";
import { categoryOf } from "../db/types.ts";
import { storesNumbers } from "../sql/stored-column.ts";
import { missingMarkerSql } from "../values/missing-markers.ts";
import { hasPlainEnds, isGarbled, LAST_WORD, trimmed } from "../values/text.ts";
import { inFormat, timeInSql } from "../values/time-notations.ts";
import type { Cells } from "./cells.ts";
import { readAmount, unitName } from "./read-amount.ts";
import { repairText } from "./repair-text.ts";

const ISO_FORMATS = ["%Y-%m-%d", "%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S.%f"];
const ENDS_IN_WORD = new RegExp(LAST_WORD);

export function stepTools({ columns }: Cells): StepTools {
  return {
    textColumns: columns.filter(({ type }) => categoryOf(type) === "text").map(({ name }) => name),
    storesNumbers: (name) => columns.some((column) => column.name === name && storesNumbers(column.source)),
    isAmong: (texts) => `value IN (${texts.map(quoteText).join(", ") || "NULL"})`,
    isMissingMarker: missingMarkerSql("value"),
    isGarbled: isGarbled("value"),
    mayBePadded: `NOT (${hasPlainEnds("value")})`,
    trimmed: trimmed("value"),
    timeText,
    amount: readAmount,
    unitName,
    repaired: repairText,
    lastWord(text) {
      const found = ENDS_IN_WORD.exec(text);
      return found && { rest: text.slice(0, found.index), word: found[1] ?? "" };
    },
  };
}

function timeText(formats: readonly string[], to: string | undefined): string {
  const time = (format: string, text: string = "value"): string => timeInSql(inFormat(format), text);
  const written = (format: string): string =>
    to === undefined ? `${time(format)}::VARCHAR` : `strftime(${time(format)}, ${quoteText(to)})`;
  const readings = [...new Set(formats)].map(written);
  const compared = [...readings, ...(to === undefined ? [] : [written(to)])].join(", ") || "NULL";
  // No step asked for the others, so one that is as wanted stays, and none loses a part, such as its time of day.
  const others =
    to === undefined
      ? ISO_FORMATS.map(written)
      : [
          `CASE WHEN ${time(to)} IS NOT NULL THEN value END`,
          ...ISO_FORMATS.map(
            (iso) => `CASE WHEN ${time(to, written(iso))} = ${time(iso)} THEN ${written(iso)} END`,
          ),
        ];
  // Both pass over nulls, so they differ only when two formats read the text as different times.
  return `CASE WHEN least(${compared}) <> greatest(${compared}) THEN NULL
    ELSE coalesce(${[...readings, ...others].join(", ")}) END`;
}
