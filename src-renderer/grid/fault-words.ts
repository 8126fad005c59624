import type { Fault, Row } from "../../src-shared/schema/rows.ts";
import { visibleText } from "../../src-shared/wording/values.ts";

export function faultAt(row: Row | undefined, position: number): Fault | undefined {
  return row?.faults?.find((fault) => fault.position === position);
}

export function faultInWords({ problem, suggestion }: Fault): string {
  return visibleText(suggestion === null ? problem : `${problem} Suggested: “${suggestion}”`);
}
