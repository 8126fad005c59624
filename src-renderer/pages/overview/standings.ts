import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { rowsMeasured } from "../../../src-shared/wording/report-lines.ts";
import type { Standing } from "../../ui/severity-mark.tsx";

export interface ColumnStanding {
  column: ColumnProfile;
  standing: Standing;
  findings: Finding[];
}

/** Each column with the findings that name it. One that could not be checked is never called clean. */
export function columnStandings(report: Report): ColumnStanding[] {
  const byName = new Map(report.columns.map((column): [string, Finding[]] => [column.name, []]));
  for (const finding of report.findings) {
    for (const name of finding.columns) byName.get(name)?.push(finding);
  }
  return report.columns.map((column) => {
    const findings = byName.get(column.name) ?? [];
    const wasChecked = column.unavailable === null && rowsMeasured(report) > 0;
    const worst = findings.find((finding) => finding.severity === "problem") ?? findings[0];
    return { column, findings, standing: worst?.severity ?? (wasChecked ? "clean" : "unchecked") };
  });
}
