import { expect } from "vitest";
import type { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import { failingRows } from "../../src-shared/checks/health.ts";
import {
  checksReportSchema,
  type CheckResult,
  type ChecksReport,
} from "../../src-shared/schema/check-results.ts";
import type { Check } from "../../src-shared/schema/checks.ts";
import type { Row, RowsRequest } from "../../src-shared/schema/rows.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";

type WithoutName<Each> = Each extends Check ? Omit<Each, "name"> : never;
export type Unnamed = WithoutName<Check>;

export const ORDERS = `id,line,state,price,sku,customer,placed,note
1,1,nsw,10,ABC-1,7,2024-01-30 08:00:00,
2,1,vic,900,ABC-2,8,2024-01-31 23:59:59,
2,2,NSW,900.5,abc,9,2024-02-01 00:00:00,
3,1,,,,,,
3,1,nsw,-1,X,7,2024-01-01 00:00:00,
,1,qld,5,ABC-3,9,2024-01-02 00:00:00,
`;

export function withNames(checks: Unnamed[]): Check[] {
  return checks.map((check, at) => ({ ...check, name: `c${at}` }));
}

/** Through the schema, as a pipeline would read it. */
export async function runChecks(
  dataset: Dataset,
  checks: Unnamed[],
  setup: Setup = {},
): Promise<ChecksReport> {
  const report = await dataset.check({ ...setup, checks: withNames(checks) });
  return checksReportSchema.parse(JSON.parse(JSON.stringify(report)));
}

export async function openedRows(
  dataset: Dataset,
  report: ChecksReport,
  result: CheckResult,
): Promise<Row[]> {
  const view = await dataset.openRows({ ...(failingRows(report, result) as RowsRequest), allowRead: true });
  const rows = await dataset.page(view.id, 0, view.total + 1);
  await dataset.closeRows(view.id);
  expect(rows).toHaveLength(view.total);
  return rows;
}

export function numbersOf(rows: Row[]): number[] {
  return rows.map(({ number }) => number).sort((a, b) => a - b);
}
