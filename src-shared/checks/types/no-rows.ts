import type { ValueTest, WatchedSelection } from "../../schema/selection.ts";
import { listed } from "../../wording/numbers.ts";
import { boundsText } from "../bounds.ts";
import { rowCheck } from "../define-check.ts";
import { formatValueList } from "../value-list.ts";

const TEST_WORDS: Partial<Record<ValueTest, string>> = {
  empty: "empty text",
  blank: "blank text",
  garbled: "garbled text",
  padded: "padded text",
  "non-finite": "NaN or infinity",
  "not-digits": "anything but digits",
  "not-number": "anything but a number",
  "not-time": "anything but a date or time",
  "keeps-text": "a value that keeps it text",
};

export const noRows = rowCheck({
  title: "No such rows",
  asks: "A finding's kind of row does not come back.",
  fields: [{ kind: "selection" }],
  fromFindings: true,
  demand: ({ selection }, subject) => demandOf(selection, subject),
  selects: ({ selection }) => selection,
});

function demandOf(selection: WatchedSelection, subject: string): string {
  switch (selection.type) {
    case "duplicates":
      return "no row equals another";
    case "spellings":
      return `each value of ${subject} has one spelling`;
    case "constant":
      return `${subject} holds more than one value`;
    case "absent":
      return `every file has ${subject}`;
    case "out-of-order":
      return `${selection.first} is no later than ${selection.second}`;
    case "miscalculated":
      return `${selection.column} is ${selection.terms.join(selection.operation === "sum" ? " + " : " × ")}`;
    case "run-together":
      return `${selection.beside} never slips into ${selection.column}`;
    case "conflicts":
      return `rows with one ${listed(selection.key)} agree in ${listed(selection.columns)}`;
    case "test":
      return `${subject} never holds ${TEST_WORDS[selection.test] ?? `a value that is ${selection.test}`}`;
    case "values":
      return `${subject} is none of ${formatValueList(selection.values.map(String))}`;
    case "range":
    case "any": {
      const ranges = selection.type === "any" ? selection.of : [selection];
      const spans = ranges.map(({ from, to }) =>
        boundsText({ ...(from !== null && { min: String(from) }), ...(to !== null && { max: String(to) }) }),
      );
      return `${subject} is never ${spans.join(" or ")}`;
    }
  }
}
