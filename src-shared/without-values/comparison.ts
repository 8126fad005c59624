import type { ColumnComparison, ComparedSide, Comparison, DriftMethod } from "../schema/comparison.ts";
import { only, pathWithoutValues, typeWithoutValues } from "./only.ts";

/** The statistics that count rows or characters, and say nothing of what a cell holds. */
const COUNTS = /^(missing|distinct|empty|blank|nan|infinite|length\.\w+)$/;

/** In place of a signal's own sentence, which quotes medians and categories. */
const SUBJECTS: Record<DriftMethod, string> = {
  "missing-rate": "missing rate",
  "non-finite-rate": "share of NaN and infinity",
  wasserstein: "distribution",
  "length-wasserstein": "distribution of lengths",
  "jensen-shannon": "mix of categories",
  "new-categories": "share of new categories",
  "gone-categories": "share of former categories",
};

export function comparisonWithoutValues(comparison: Comparison): Comparison {
  return {
    ...only(comparison, "format", "version"),
    baseline: sideOf(comparison.baseline),
    current: sideOf(comparison.current),
    settings: only(
      comparison.settings,
      "missingPoints",
      "rowFactor",
      "distance",
      "categoryPercent",
      "ignore",
    ),
    ...only(
      comparison,
      "hasChanges",
      "hasSchemaChanges",
      "hasDrift",
      "verdict",
      "rows",
      "rowDrift",
      "limits",
    ),
    columns: comparison.columns.map(columnOf),
  };
}

function sideOf(side: ComparedSide): ComparedSide {
  return { name: pathWithoutValues(side.name), ...only(side, "precision", "measuredOn", "startedAt") };
}

function columnOf(column: ColumnComparison): ColumnComparison {
  const { name, types, drift } = column;
  const signals = drift.signals.map((signal) => ({
    ...only(signal, "method", "drifted", "score", "threshold", "pValue"),
    summary: `The ${SUBJECTS[signal.method]} of ${name} ${signal.drifted ? "drifted" : "did not drift"}`,
  }));
  return {
    ...only(column, "name", "status", "category", "alwaysMissing"),
    types: {
      baseline: types.baseline && typeWithoutValues(types.baseline),
      current: types.current && typeWithoutValues(types.current),
    },
    changes: Object.fromEntries(
      Object.entries(column.changes).filter(([statistic]) => COUNTS.test(statistic)),
    ),
    drift: {
      ...only(drift, "drifted", "method", "score"),
      summary: signals[0]?.summary ?? `${name} was not judged for drift`,
      signals,
    },
    ...{ newCategories: [], goneCategories: [], overlay: null },
  };
}
