import type { Filter } from "../schema/sample.ts";
import type { Setup } from "../schema/setup.ts";
import { isDateBound } from "./time-bounds.ts";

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
