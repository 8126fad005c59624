import type { ColumnProfile } from "./schema/column-profile.ts";
import type { Finding } from "./schema/finding.ts";
import type { Precision, Report } from "./schema/report.ts";
import { counted, formatCount } from "./wording/numbers.ts";

const QUALIFIERS: Record<Precision, string> = {
  exact: "",
  sampled: " in the sample",
  metadata: " in the metadata",
};

/** The columns that a finding counts against: those that it names, and is not accepted in. */
export function columnsAtFault({ accepted, columns, acceptedColumns = [] }: Finding): string[] {
  return accepted ? [] : columns.filter((name) => !acceptedColumns.includes(name));
}

export function wasJudged({ distinct, unavailable, partlyJudged }: ColumnProfile): boolean {
  return distinct !== null && unavailable === null && !partlyJudged;
}

/** A column is clean when its values were measured and judged, and no finding counts against it. Accepted findings are counted apart. */
export function verdictOf(
  all: readonly Finding[],
  columns: readonly ColumnProfile[],
  rows: number,
  precision: Precision,
): Report["verdict"] {
  const findings = all.filter(({ accepted }) => accepted === undefined);
  const accepted = all.length - findings.length;
  const problems = findings.filter(({ severity }) => severity === "problem").length;
  const notes = findings.length - problems;
  if (rows === 0) return { problems, notes, cleanColumns: 0, text: "No rows to check" };
  const named = new Set(findings.flatMap(columnsAtFault));
  const cleanColumns = columns.filter((column) => wasJudged(column) && !named.has(column.name)).length;
  const parts = [
    problems === 0 ? "No problems" : counted(problems, "problem"),
    ...(notes > 0 ? [counted(notes, "note")] : []),
    ...(accepted > 0 ? [`${formatCount(accepted)} accepted`] : []),
    ...(precision === "metadata"
      ? []
      : [`${formatCount(cleanColumns)} of ${counted(columns.length, "column")} clean`]),
  ];
  return { problems, notes, cleanColumns, text: `${parts.join(" · ")}${QUALIFIERS[precision]}` };
}
