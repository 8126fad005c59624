import type { EvidenceItem } from "../../../src-shared/schema/finding.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import { clockText, windowNumber, windowStart } from "../../../src-shared/segments/windows.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { quoteText } from "../db/quote.ts";
import { isInstant, isWholeNumber } from "../db/types.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { timeSql } from "../sql/time-sql.ts";
import { isReadAsNumber } from "../sql/typed-rows.ts";
import { eachColumn, tallied, type ReadCase } from "./judge.ts";
import { rowsHold } from "./sentences.ts";

const LAST_CLOCK = "9999-12-31T00:00";

/** No code or version is negative, or lies between 0 and 0.1. Among amounts, 0.12 and 0.120 are rightly one. */
async function holdsAmounts({ counts }: MeasuredColumn): Promise<boolean> {
  return (await counts.first("n", "value < 0.1 AND value <> 0", null, 1)).length > 0;
}

export const mergedNumbersFound = eachColumn("merged-numbers", isReadAsNumber, async (column) => {
  const {
    name,
    facts: { merged },
  } = column;
  if (merged === undefined || (await holdsAmounts(column))) return null;
  const items = merged.listed.map(({ text, n, place }) => ({
    ...textEvidence(name, text, n),
    group: place,
  }));
  return {
    rows: merged.rows,
    summary: `${counted(merged.texts, "different text")} read as ${counted(merged.groups, "number")}, so they are counted and compared as equal.`,
    advice: `If they are amounts, that is right. If they are codes or versions, give ${name} the type text (read.types).`,
    evidence: { items, more: merged.texts - items.length, groups: merged.groups },
    selection: { type: "written", column: name, which: "merged" },
  };
});

export const guessedNumbers = eachColumn(
  "guessed-numbers",
  isReadAsNumber,
  ({ name, type, facts: { lists } }) => {
    if (lists === undefined) return null;
    const items = lists.values.map(({ value, count }) => textEvidence(name, String(value).trim(), count));
    return {
      rows: lists.rows,
      summary: `${rowsHold(lists.rows)} a comma that was taken for ${isWholeNumber(type) ? "a thousands separator" : "a decimal mark"}. Each could as well be a list.`,
      advice: `If they are lists, give ${name} the type text (read.types). If they are numbers, say which is the decimal mark (read.decimal).`,
      evidence: { items, more: lists.distinct - items.length },
      selection: { type: "written", column: name, which: "with-comma" },
    };
  },
);

function textEvidence(column: string, text: string, rows: number): EvidenceItem {
  return { value: text, rows, selection: { type: "written", column, which: { text } } };
}

function formatOf({ name, type, reading }: MeasuredColumn, { setup }: ReadCase): string | null | undefined {
  return isInstant(type) ? reading?.format : timeSource(setup, name).format;
}

export const guessedCentury = eachColumn(
  "guessed-century",
  (column, found) => /%-?y/.test(formatOf(column, found) ?? ""),
  async (column, { setup }) => {
    const time = timeSource(setup, column.name);
    // From the day after tomorrow, which is in the future in every zone.
    const from = clockText(windowStart("day", windowNumber("day", Date.now()) + 2));
    const found = await tallied(
      column,
      `${timeSql(time, column, "value").clock} >= ${quoteText(from)}::TIMESTAMP`,
    );
    if (found.rows === 0) return null;
    return {
      ...found,
      summary: `Years of two digits were read as 1969 to 2068, which puts ${counted(found.rows, "value")} in the future.`,
      advice: `If they are past dates, such as births, they are a century late. Export the years with four digits, or give ${column.name} the type text (read.types).`,
      selection: {
        type: "every",
        of: [
          { type: "window", time, from, before: LAST_CLOCK },
          { type: "all", columns: [column.name] },
        ],
      },
    };
  },
);
