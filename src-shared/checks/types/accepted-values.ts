import { rowCheck } from "../define-check.ts";
import { formatValueList } from "../value-list.ts";

const MOST_SHOWN = 6;

export const acceptedValues = rowCheck({
  title: "Accepted values",
  asks: "Every value is in a list.",
  fields: [{ kind: "column" }, { kind: "values" }],
  demand({ values }, subject) {
    const more = values.length > MOST_SHOWN ? ` and ${values.length - MOST_SHOWN} more` : "";
    return `${subject} is one of ${formatValueList(values.slice(0, MOST_SHOWN))}${more}`;
  },
  fault: (_check, subject) => `${subject} has values that are not on its list`,
  selects: ({ column, values }) => ({ type: "breaks", column, rule: { kind: "allowed", values } }),
});
