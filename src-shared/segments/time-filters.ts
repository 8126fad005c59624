import type { Filter } from "../schema/sample.ts";
import type { Setup } from "../schema/setup.ts";

/** A bound such as 2024-01-31 or 2024-01-31 08:00. */
export function isDateBound(bound: unknown): bound is string {
  return typeof bound === "string" && /^\d{4}-\d\d-\d\d/.test(bound);
}

/** Such a bound is an instant. Any other is read on the clock of the setup's zone. */
export function hasOffset(bound: unknown): boolean {
  return /:\d\d(\.\d+)? ?(Z|[+-]\d[\d:]*)$/.test(String(bound));
}

/** The filters, with only the settings that decide which rows they keep. */
export function filterSettings({
  filters,
  timeZone,
  textAsTime = {},
}: Setup): Pick<Setup, "filters" | "timeZone" | "textAsTime"> {
  const onTimes = (filters ?? []).filter(({ is, min, max }: Filter) => [is, min, max].some(isDateBound));
  const formats = Object.entries(textAsTime).filter(([name]) =>
    onTimes.some(({ column }) => column === name),
  );
  return {
    filters,
    ...(onTimes.length > 0 && timeZone !== undefined && { timeZone }),
    ...(formats.length > 0 && { textAsTime: Object.fromEntries(formats) }),
  };
}
