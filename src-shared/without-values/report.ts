import { FINDING_KINDS } from "../finding-kinds.ts";
import type { ColumnProfile } from "../schema/column-profile.ts";
import type { Finding } from "../schema/finding.ts";
import type { Coverage, Report } from "../schema/report.ts";
import { LEFT_OUT, NO_ROWS, only, typeWithoutValues } from "./only.ts";
import { segmentsWithoutValues } from "./segments.ts";
import { setupWithoutValues, sourceWithoutValues } from "./source.ts";

export function reportWithoutValues(report: Report): Report {
  const { coverage } = report;
  return {
    ...only(report, "format", "version"),
    source: sourceWithoutValues(report.source),
    setup: setupWithoutValues(report.setup),
    run: only(report.run, "precision", "totalRows", "evaluatedRows", "startedAt", "seconds"),
    verdict: only(report.verdict, "problems", "notes", "cleanColumns", "text"),
    coverage: {
      checks: coverage.checks.map((check) => only(check, "kind", "state")),
      ...only(coverage, "rowsEvaluated", "rowsPassedOver"),
      limits: limitsOf(report),
    },
    overall: only(report.overall, "columns", "columnsWithMissing", "completeness"),
    findings: report.findings.map(findingOf),
    columns: report.columns.map(columnOf),
    ...segmentsWithoutValues(report),
  };
}

/** A reason can quote DuckDB, which quotes the value that it failed on. */
function limitsOf({ coverage, columns }: Report): Coverage["limits"] {
  const known = new Set([
    ...columns.map(({ name }) => name),
    ...Object.values(FINDING_KINDS).map(({ title }) => title),
  ]);
  const subjects = coverage.limits.map(({ subject }) => (known.has(subject) ? subject : "Part of the data"));
  return [...new Set(subjects)].map((subject) => ({ subject, reason: "not checked in full" }));
}

function findingOf(finding: Finding): Finding {
  const { kind, summary, advice, evidence } = finding;
  const { title, quotes } = FINDING_KINDS[kind];
  return {
    ...only(finding, "id", "kind", "severity", "columns", "rows", "acceptedColumns"),
    ...(quotes ? { summary: `${title}.`, advice: "The full report has the details." } : { summary, advice }),
    evidence: { items: [], more: 0, ...only(evidence, "groups", "extraRows") },
    selection: NO_ROWS,
    // A reason is free text, and often quotes what it excuses.
    ...(finding.accepted && { accepted: { ...only(finding.accepted, "finding", "rate"), reason: LEFT_OUT } }),
  };
}

/** Any statistic of the values can give one away: the mean of a single value is that value. */
function columnOf(column: ColumnProfile): ColumnProfile {
  return {
    ...only(column, "name", "category", "labels", "missing", "distinct", "length", "parses", "partlyJudged"),
    ...only(column, "empty", "blank", "nan", "infinite", "positiveInfinity", "negativeInfinity"),
    type: typeWithoutValues(column.type),
    unavailable: column.unavailable === null ? null : "could not be measured",
    read: column.read && { format: column.read.format, missingMarkers: [] },
    ...{ min: null, max: null, mean: null, sd: null, iqr: null },
    ...{ p5: null, p25: null, p50: null, p75: null, p95: null },
    ...{ zero: null, negative: null, trueCount: null, falseCount: null },
    ...{ top: [], examples: [], histogram: null, distribution: null },
  };
}
