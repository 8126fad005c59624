import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { definitionOf } from "../../../src-shared/checks/types/registry.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";

/** The rows that break a rule, if a selection says it. Findings on a report and results of checks both count these. */
export function ruleSelection(
  check: Check,
  { columns, read, textAsTime, timeZone }: Setup,
): Selection | undefined {
  const definition = definitionOf(check);
  if (!("selects" in definition)) return undefined;
  const [column = ""] = checkColumns(check);
  return definition.selects(check, {
    readAs: columns?.[column]?.readAs,
    decimal: read?.decimal,
    format: textAsTime?.[column],
    zone: timeZone,
  });
}
