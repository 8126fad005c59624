import { expect, test } from "vitest";
import { inAppWords } from "../../src-shared/wording/in-app-words.ts";
import { Workbench } from "../engine/workbench.ts";

const bench = new Workbench();

test.each([
  ["Give it the type text (read.types).", "Give it the type text (“Column types” in Setup)."],
  ["Say which, with the reading option `decimal`.", "Say which, with “Decimal mark” in Setup."],
  ["Set `skipFooter` to 0", "Set “Lines below” in Setup to 0"],
  ["Give its format under textAsTime.", "Give its format under “Text as time” in Setup."],
  ["Or on the command line raise --memory-limit.", "Or raise “Memory limit” in Settings."],
  ['There is no column named "skipFooter".', 'There is no column named "skipFooter".'],
])("%s", (sentence, shown) => expect(inAppWords(sentence)).toBe(shown));

test.each([
  [
    "unknown",
    '"unknown" is not a whole number. Change the column\'s type, or list that value under “Also missing” in Setup.',
  ],
  ["70000000000000000001", "has too many digits to keep as a whole number."],
])("%s in a column of whole numbers is refused in plain words", async (value, words) => {
  const run = bench.profile(bench.csv(`n\n1\n${value}\n`), { read: { types: { n: "integer" } } });
  expect(inAppWords(await run.then(() => "", String))).toContain(words);
});
