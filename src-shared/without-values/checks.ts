import type { CheckRun, ChecksReport, Replay, StoredResult } from "../schema/check-results.ts";
import type { Check } from "../schema/checks.ts";
import { LEFT_OUT, only, pathWithoutValues, typeWithoutValues } from "./only.ts";
import { setupWithoutValues, sourceWithoutValues } from "./source.ts";

export function checksWithoutValues(report: ChecksReport): ChecksReport {
  return {
    ...only(report, "format", "version", "health"),
    source: sourceWithoutValues(report.source),
    setup: setupWithoutValues(report.setup),
    ...only(report, "rows", "startedAt", "seconds"),
    limits:
      report.limits.length === 0 ? [] : [{ subject: "Part of the data", reason: "not checked in full" }],
    results: report.results.map((result) => ({ ...resultOf(result), selection: null })),
  };
}

export function runWithoutValues(run: CheckRun): CheckRun {
  const { source, audit } = run;
  return {
    ...only(run, "id", "setupPath", "health", "rows", "startedAt", "seconds", "queriesCleared"),
    source: {
      name: pathWithoutValues(source.name),
      locations: source.locations.map(pathWithoutValues),
      fingerprint: "",
    },
    audit: audit && { to: pathWithoutValues(audit.to), published: audit.published },
    results: run.results.map(resultOf),
  };
}

export function replayWithoutValues({ before, now, report }: Replay): Replay {
  return {
    before: resultOf(before),
    now: { ...resultOf(now), selection: null },
    report: checksWithoutValues(report),
    message: `Then: ${before.state}. Now: ${now.state}. Today's result does not change that run.`,
  };
}

function resultOf(result: StoredResult): StoredResult {
  return {
    ...only(result, "name", "type", "severity", "state", "failedRows", "judgedRows", "tables"),
    // The age of the newest value gives that value away.
    observed: result.type === "row_count" || result.type === "schema" ? result.observed : null,
    detail: result.type === "row_count" ? result.detail : null,
    error: result.error === null ? null : "The reason is left out, since it may quote a value.",
    ...{ remedy: null, query: null },
    config: configOf(result.config),
  };
}

/** Lists, bounds, patterns and SQL all spell out values. */
function configOf(check: Check): Check {
  const common = {
    ...only(check, "name", "severity"),
    ...("tolerance" in check && { tolerance: check.tolerance }),
    ...("where" in check && check.where !== undefined && { where: LEFT_OUT }),
  };
  switch (check.type) {
    case "not_null":
    case "unique":
      return { ...common, ...only(check, "type", "column", "columns") };
    case "accepted_values":
      return { ...common, ...only(check, "type", "column"), values: [LEFT_OUT] };
    case "range":
      return {
        ...common,
        ...only(check, "type", "column"),
        ...(check.min !== undefined && { min: LEFT_OUT }),
        ...(check.max !== undefined && { max: LEFT_OUT }),
      };
    case "pattern":
      return { ...common, ...only(check, "type", "column"), pattern: LEFT_OUT };
    case "reads_as":
      return { ...common, ...only(check, "type", "column", "readAs") };
    case "relationships":
      return { ...common, ...only(check, "type", "column", "to", "toColumn") };
    case "schema": {
      const types = Object.entries(check.columns).map(
        ([name, type]) => [name, typeWithoutValues(type)] as const,
      );
      return { ...common, ...only(check, "type", "allowExtra"), columns: Object.fromEntries(types) };
    }
    case "row_count":
      return { ...common, ...only(check, "type", "min", "max") };
    case "freshness":
      return { ...common, ...only(check, "type", "column", "maxAge") };
    case "custom_sql":
      return { ...common, type: check.type, query: LEFT_OUT };
  }
}
