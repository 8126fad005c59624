import { defineStep, inEach } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

const CASES = { lower: "lower case", upper: "upper case", title: "title case" };

function titled(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\p{L}\d][\p{L}\p{M}\d'’]*/gu, (word) => word.replace(/^./u, (first) => first.toUpperCase()));
}

export const letterCase = defineStep({
  title: "Change letter case",
  fields: [COLUMNS, { kind: "choice", key: "to", label: "To", options: CASES }],
  describe: ({ columns, to }) => `Write ${subject(columns)} in ${CASES[to]}`,
  effect: ({ columns, to }, tools) =>
    inEach(columns, tools, to === "title" ? { convert: titled } : { sql: `${to}(value)` }),
});
