import type { ChecksReport, Health, ResultState, StoredResult } from "../schema/check-results.ts";
import type { Check } from "../schema/checks.ts";
import type { Finding } from "../schema/finding.ts";
import { counted, formatCount, formatShare, listed } from "../wording/numbers.ts";
import { checkColumns } from "./fields.ts";
import { definitionOf } from "./types/registry.ts";

const STATES: ResultState[] = ["failed", "errored", "skipped", "passed"];

export const HEALTH_TITLES: Record<Health, string> = {
  failing: "Failing",
  erroring: "Erroring",
  warn: "Warn",
  healthy: "Healthy",
  unknown: "Unknown",
};

/** "2 failed · 1 errored · 7 passed". */
export function stateCounts({ results }: { results: readonly StoredResult[] }): string {
  const parts = STATES.flatMap((state) => {
    const count = results.filter((result) => result.state === state).length;
    return count > 0 ? [`${formatCount(count)} ${state}`] : [];
  });
  return parts.join(" · ") || "No checks";
}

/** "Failing · 2 failed · 7 passed · 515 rows". */
export function healthLine(
  run: Pick<ChecksReport, "health" | "rows"> & { results: readonly StoredResult[] },
): string {
  const rows = run.rows === null ? [] : [counted(run.rows, "row")];
  return [HEALTH_TITLES[run.health], stateCounts(run), ...rows].join(" · ");
}

/** What to say of a finding that is or was accepted; nothing for any other. */
export function acceptanceNote({ accepted, outgrown }: Finding): string[] {
  if (accepted) return [`Accepted: ${accepted.reason}`];
  if (!outgrown) return [];
  return [
    `It has grown since it was accepted at ${formatShare(outgrown.rate, 1)} of rows: ${outgrown.reason}`,
  ];
}

/** What a check asks, in a phrase: "amount is from 0 to 900 where state = 'nsw'". */
export function describeCheck(check: Check): string {
  const demand = definitionOf(check).demand(check, listed(checkColumns(check)));
  return "where" in check && check.where ? `${demand} where ${check.where}` : demand;
}

/** A result's count, or its observed value beside the bounds. Empty when it judged nothing. */
export function resultFigure({
  config,
  state,
  failedRows,
  judgedRows,
  observed,
  detail,
}: StoredResult): string {
  if (failedRows === 0) return "0 rows";
  if (failedRows !== null) {
    const tolerance = "tolerance" in config && config.tolerance ? `; tolerance ${config.tolerance}` : "";
    return `${counted(failedRows, "row")} (${formatShare(failedRows, judgedRows ?? 0)}${tolerance})`;
  }
  const definition = definitionOf(config);
  if (observed !== null && "figure" in definition) return definition.figure(config, observed);
  return state === "failed" && detail !== null ? "no value" : "";
}
