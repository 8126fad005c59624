import { expect } from "vitest";
import { cellsRequest } from "../../src-shared/cells/cells-request.ts";
import { canBecomeCheck, checkFor } from "../../src-shared/checks/from-finding.ts";
import type { BlamedCell } from "../../src-shared/schema/cells.ts";
import { checkSchema, type Check } from "../../src-shared/schema/checks.ts";
import { numbersOf, openedRows } from "../checks/checking.ts";
import { rowsOf, type Profiled } from "./workbench.ts";

export type Cells = Record<string, string | number>;

export function csvOf(rows: Cells[]): string {
  const cell = (value: string | number) => (/[," ]/.test(String(value)) ? `"${value}"` : value);
  return [Object.keys(rows[0]!), ...rows.map((row) => Object.values(row))]
    .map((cells) => `${cells.map(cell).join(",")}\n`)
    .join("");
}

/** Each value as often as it says, dealt out in turn. */
export function repeated(counts: Record<string, number>): string[] {
  return Object.entries(counts)
    .flatMap(([value, count]) =>
      Array.from({ length: count }, (_, at) => ({ value, place: (at + 0.5) / count })),
    )
    .sort((a, b) => a.place - b.place)
    .map(({ value }) => value);
}

/** Every cell that a finding blames, in order. */
export async function blamed({ dataset, report }: Profiled) {
  const cells: BlamedCell[] = [];
  await dataset.exportCells(cellsRequest(report), { onCells: (batch) => void cells.push(...batch) });
  return cells.map(({ row, column, kind, suggestion }) => ({ row, column: column!, kind, suggestion }));
}

/** Makes a check of each finding, which must fail on the same rows. It gives the kinds that were tried. */
export async function expectChecksAgree(profiled: Profiled, longestCheck = 400): Promise<string[]> {
  const { dataset, report } = profiled;
  const findings = report.findings.filter(canBecomeCheck);
  const checks: Check[] = [];
  for (const finding of findings)
    checks.push(checkSchema.parse(JSON.parse(JSON.stringify(checkFor(finding, report.columns, checks)))));
  const checked = await dataset.check({ checks });
  for (const [at, { id, rows, selection }] of findings.entries()) {
    const result = checked.results[at]!;
    expect(result, id).toMatchObject({ state: "failed", failedRows: rows });
    expect(JSON.stringify(result.config).length, id).toBeLessThan(longestCheck);
    expect(numbersOf(await openedRows(dataset, checked, result)), id).toEqual(
      numbersOf(await rowsOf(profiled, selection)),
    );
  }
  return findings.map(({ kind }) => kind);
}
