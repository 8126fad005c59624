const DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y"];
const OTHER_DAYS = ["%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y", "%d-%b-%Y", "%b %d %Y", "%b %d, %Y"];
const CLOCKS = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"];

/** The formats that Text as time offers. `dataset.timeFormats` ranks them on a column's previewed values. */
export const OFFERED_FORMATS: readonly string[] = [
  ...["%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S%z", "%Y-%m-%dT%H:%M:%S.%f", "%Y-%m-%dT%H:%M:%S.%f%z"],
  ...[...DAYS, ...OTHER_DAYS].flatMap((day) => CLOCKS.map((clock) => day + clock)),
  ...["%Y-%m-%d %H:%M:%S%z", "%Y-%m-%d %H:%M:%S %z", "%Y-%m-%d %H:%M:%S.%f%z", "%Y-%m-%d %H:%M:%S UTC"],
  ...["%a, %d %b %Y %H:%M:%S %z", "%a, %d %b %Y %H:%M:%S GMT", "%d/%b/%Y:%H:%M:%S %z"],
  ...["%d %B %Y", "%B %d, %Y", "%Y%m%d", "%Y%m%d%H%M%S", "%Y-%m"],
];

/** Whether text in this format says which zone it is in. If not, it is in the setup's zone. */
export function isZonedFormat(format: string): boolean {
  return /%z|Z$|UTC|GMT/i.test(format);
}
