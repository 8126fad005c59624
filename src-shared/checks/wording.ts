import type { ChecksReport, Health, ResultState, StoredResult } from "../schema/check-results.ts";
import type { Check, CheckOf } from "../schema/checks.ts";
import type { Finding } from "../schema/finding.ts";
import { counted, formatCount, formatDuration, formatShare, listed } from "../wording/numbers.ts";
import { checkColumns } from "./check-types.ts";
import { formatValueList } from "./value-list.ts";

const MOST_VALUES_SHOWN = 6;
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

export function boundsText({ min, max }: { min?: string | number; max?: string | number }): string {
  if (min === undefined) return max === undefined ? "within no bounds" : `at most ${max}`;
  return max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
}

function countBounds({ min, max }: CheckOf<"row_count">): string {
  const [from, to] = [min, max].map((bound) => (bound === undefined ? undefined : formatCount(bound)));
  return boundsText({ min: from, max: to });
}

/** What a check asks, in a phrase: "amount is from 0 to 900 where state = 'nsw'". */
export function describeCheck(check: Check): string {
  return "where" in check && check.where ? `${demand(check)} where ${check.where}` : demand(check);
}

function demand(check: Check): string {
  const columns = checkColumns(check);
  const subject = listed(columns);
  switch (check.type) {
    case "not_null":
      return `${subject} ${columns.length > 1 ? "have" : "has"} a value`;
    case "unique":
      return `${subject} ${columns.length > 1 ? "are unique together" : "is unique"}`;
    case "accepted_values": {
      const more = check.values.length - MOST_VALUES_SHOWN;
      return `${subject} is one of ${formatValueList(check.values.slice(0, MOST_VALUES_SHOWN))}${more > 0 ? ` and ${more} more` : ""}`;
    }
    case "range":
      return `${subject} is ${boundsText(check)}`;
    case "pattern":
      return `${subject} matches ${check.pattern}`;
    case "reads_as":
      return `${subject} reads as a ${check.readAs === "integer" ? "whole number" : "decimal"}`;
    case "relationships":
      return `${subject} is in ${check.to}.${check.toColumn}`;
    case "schema":
      return `${counted(columns.length, "column")} as declared${check.allowExtra ? "" : ", and no other"}`;
    case "row_count":
      return `the row count is ${countBounds(check)}`;
    case "freshness":
      return `the newest ${subject} is at most ${check.maxAge} old`;
    case "custom_sql":
      return "the query selects no rows";
  }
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
  if (observed === null) return state === "failed" && detail !== null ? "no value" : "";
  if (config.type === "row_count") return `${counted(observed, "row")} (${countBounds(config)})`;
  if (config.type !== "freshness") return counted(observed, "difference");
  return `${formatDuration(Math.abs(observed))} ${observed < 0 ? "ahead" : "old"} (at most ${config.maxAge} old)`;
}
