import { afterAll, beforeAll, expect, test } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job } from "../../src-main/engine/db/job.ts";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import {
  isDigits,
  readsAsDate,
  readsAsDateTime,
  readsAsNumber,
  readsAsWholeNumber,
} from "../../src-main/engine/values/text-tests.ts";

const tests = { isDigits, readsAsWholeNumber, readsAsNumber, readsAsDate, readsAsDateTime };

let job: Job;
beforeAll(async () => {
  job = new Job(await Database.open());
});
afterAll(() => job.database.close());

test.each<[string[], (keyof typeof tests)[]]>([
  [
    ["0", "00501", "70000000000000000001"],
    ["isDigits", "readsAsWholeNumber", "readsAsNumber"],
  ],
  [
    ["-5", " 5", "1,234", "1.234.567", "−5"],
    ["readsAsWholeNumber", "readsAsNumber"],
  ],
  [["1.5", "1.234", "1,5", "1.234,5", "1,234.5", "1e-3", "inf", "NaN"], ["readsAsNumber"]],
  [["2024-01-31", "31/01/2024", "1/31/24", "Jan 31, 2024", "31 January 2024"], ["readsAsDate"]],
  [["2024-01-31T08:00:00.123456789Z", "1/31/2024 8:05 PM", "2024-01-31 08:00:00+02:00"], ["readsAsDateTime"]],
  [
    [
      "",
      " ",
      "-",
      "1.2.3",
      "12 Main Street",
      "2023-02-29",
      "2024-01-31 25:00",
      "a@b.example",
      "epoch",
      "1\0",
    ],
    [],
  ],
])("%j pass %j", async (texts, passed) => {
  const columns = Object.entries(tests).map(([name, condition]) => `${condition("text")} AS "${name}"`);
  const rows = await job.all(
    `SELECT text, ${columns.join(", ")} FROM unnest([${texts.map(quoteText).join(", ")}]) t(text)`,
  );
  const expected = Object.fromEntries(
    Object.keys(tests).map((name) => [name, passed.some((one) => one === name)]),
  );
  expect(rows).toEqual(texts.map((text) => ({ text, ...expected })));
});
