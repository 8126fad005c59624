import { defineStep, inEach, UNCONVERTED } from "../define-step.ts";
import { ANY_COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

export const repair = defineStep({
  title: "Repair garbled text",
  fields: [ANY_COLUMNS],
  describe: ({ columns }) => `Repair garbled text in ${subject(columns)}`,
  effect: ({ columns }, tools) =>
    inEach(columns, tools, {
      only: tools.isGarbled,
      convert: (value) => tools.repaired(value) ?? UNCONVERTED,
    }),
});
