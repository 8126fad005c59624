import { defineStep, inEach } from "../define-step.ts";
import { COLUMNS } from "../fields.ts";
import { subject } from "../subject.ts";

const IS_ISO = `CASE strlen(value)
  WHEN 10 THEN TRY_CAST(value AS DATE)::VARCHAR = value
  WHEN 19 THEN TRY_CAST(value AS TIMESTAMP)::VARCHAR = value
END`;

export const date = defineStep({
  title: "Read dates",
  fields: [
    COLUMNS,
    { kind: "texts", key: "from", label: "Formats to read", hint: "%d/%m/%Y" },
    { kind: "text", key: "to", label: "Format to write", optional: true, hint: "ISO 8601" },
  ],
  describe: ({ columns, to }) => `Write the dates of ${subject(columns)} as ${to ?? "ISO 8601"}`,
  effect({ columns, from, to }, tools) {
    const keepsIso = to === undefined && !from.some((format) => format.startsWith("%Y-%d"));
    return inEach(columns, tools, {
      ...(keepsIso && { only: `value IS NOT NULL AND (${IS_ISO}) IS NOT TRUE` }),
      sql: tools.timeText(from, to),
    });
  },
});
