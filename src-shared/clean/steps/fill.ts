import { defineStep, inEach } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

export const fill = defineStep({
  title: "Fill a default",
  fields: [COLUMNS, { kind: "text", key: "value", label: "Value" }],
  describe: ({ columns }) => `Fill the empty cells of ${subject(columns)}`,
  effect: ({ columns, value }, tools) =>
    inEach(columns, tools, { only: "value IS NULL OR value = ''", convert: () => value }),
});
