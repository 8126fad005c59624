import { defineStep, inEach } from "../define-step.ts";
import { ANY_COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

const INNER_SPACE = String.raw`'[\t\pZ]+'`;

export const trim = defineStep({
  title: "Trim spaces",
  fields: [ANY_COLUMNS, { kind: "flag", key: "collapse", label: "Make runs of spaces one", optional: true }],
  describe: ({ columns, collapse }) => `Trim ${collapse ? "and collapse " : ""}spaces in ${subject(columns)}`,
  effect({ columns, collapse }, tools) {
    const text = collapse ? `regexp_replace(${tools.trimmed}, ${INNER_SPACE}, ' ', 'g')` : tools.trimmed;
    const mayCollapse = "contains(value, '  ') OR contains(value, chr(9)) OR length(value) < strlen(value)";
    return inEach(columns, tools, {
      only: collapse ? `${tools.mayBePadded} OR ${mayCollapse}` : tools.mayBePadded,
      // The space before an equals sign is what keeps a spreadsheet from running the cell.
      sql: `CASE WHEN starts_with(value, '=') OR NOT starts_with(${tools.trimmed}, '=') THEN ${text} END`,
    });
  },
});
