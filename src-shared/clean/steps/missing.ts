import { defineStep, inEach } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

export const missing = defineStep({
  title: "Make placeholders missing",
  fields: [
    COLUMNS,
    { kind: "texts", key: "values", label: "Placeholders", optional: true, hint: "N/A, null and the like" },
  ],
  describe: ({ columns }) => `Make the placeholders in ${subject(columns)} missing`,
  effect: ({ columns, values }, tools) =>
    inEach(columns, tools, { only: values ? tools.isAmong(values) : tools.isMissingMarker, sql: "''" }),
});
