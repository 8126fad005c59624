import { parseValueList } from "../../../../src-shared/checks/value-list.ts";

const QUOTED_OR_DECIMAL = /"(?:[^"]|"")*"|[^,"\s][^,"]*(?:(?<=\d),\d[^,"]*)+/g;

/** A comma between two digits is a decimal mark. To split -99,9 there would blank every real 9. */
export function parseMarkers(text: string): string[] {
  return parseValueList(
    text.replace(QUOTED_OR_DECIMAL, (marker) => (marker.startsWith('"') ? marker : `"${marker.trim()}"`)),
  );
}
