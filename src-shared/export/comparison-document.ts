import type { ColumnComparison, Comparison } from "../schema/comparison.ts";
import {
  describeMethod,
  describeSide,
  describeTypes,
  statisticChanges,
  STATUS_LABELS,
} from "../wording/comparison.ts";
import { comparisonCharts } from "./comparison-charts.ts";
import { list, paragraph, section, styled, table, type Block, type Document, type Line } from "./document.ts";

export function comparisonDocument(comparison: Comparison): Document {
  const { baseline, current, rowDrift, columns } = comparison;
  const tone = comparison.hasDrift ? "problem" : comparison.hasSchemaChanges ? "note" : "good";
  return {
    type: "section",
    heading: [`${current.name} against ${baseline.name}`],
    blocks: [
      paragraph(styled(tone, comparison.verdict)),
      ...list([
        [`Baseline: ${describeSide(baseline)}`],
        [`Current: ${describeSide(current)}`],
        [rowDrift.drifted ? styled("problem", rowDrift.summary) : rowDrift.summary],
        ...comparison.limits.map((limit) => [limit]),
      ]),
      ...section(["Drift"], list(columns.flatMap(driftLines))),
      ...comparisonCharts(comparison),
      ...section(["Columns"], statusTable(columns)),
      ...section(["Changed columns"], columns.flatMap(changeSection)),
    ],
  };
}

function driftLines({ drift }: ColumnComparison): Line[] {
  return drift.signals
    .filter(({ drifted }) => drifted)
    .map((signal) => [`${signal.summary}.`, styled("quiet", describeMethod(signal))]);
}

function statusTable(columns: ColumnComparison[]): Block[] {
  return table(columns, [
    { title: "Column", cell: ({ name }) => styled("value", name) },
    { title: "Status", cell: ({ status }) => STATUS_LABELS[status] },
    { title: "Type", cell: describeTypes },
    { title: "Drift", cell: ({ drift }) => (drift.drifted ? styled("problem", "Drifted") : "") },
    { title: "Note", cell: ({ alwaysMissing }) => (alwaysMissing ? "Always missing" : "") },
  ]);
}

function changeSection(column: ColumnComparison): Block[] {
  const changes = table(statisticChanges(column), [
    { title: "Statistic", cell: ({ label }) => label },
    { title: "Baseline", cell: ({ baseline }) => styled("value", baseline) },
    { title: "Current", cell: ({ current }) => styled("value", current) },
  ]);
  if (changes.length === 0 && !column.drift.drifted) return [];
  return section([styled("value", column.name)], [paragraph(`${column.drift.summary}.`), ...changes]);
}
