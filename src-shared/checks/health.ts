import type { CheckResult, ChecksReport, Health, StoredResult } from "../schema/check-results.ts";
import type { RowsRequest } from "../schema/rows.ts";

export const HEALTH_EXIT_STATUS: Record<Health, number> = {
  healthy: 0,
  warn: 0,
  failing: 1,
  erroring: 2,
  unknown: 2,
};

/** The first that applies. A table with no rows is at best `warn`. */
export function healthOf(
  results: readonly Pick<StoredResult, "severity" | "state">[],
  rows: number | null,
): Health {
  const unpassed = results.filter(({ state }) => state !== "passed");
  const errors = unpassed.filter(({ severity }) => severity === "error");
  if (errors.some(({ state }) => state === "failed")) return "failing";
  if (results.every(({ state }) => state === "skipped")) return "unknown";
  if (errors.length > 0) return "erroring";
  return unpassed.length > 0 || rows === 0 ? "warn" : "healthy";
}

/** What `rows.open` takes to show a result's failing rows; null for a result that counted none. */
export function failingRows({ setup, source }: ChecksReport, { selection }: CheckResult): RowsRequest | null {
  return selection && { setup, fingerprint: source.fingerprint, selection };
}
