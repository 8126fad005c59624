import type {
  ColumnComparison,
  ColumnStatus,
  ComparedSide,
  DriftMethod,
  DriftSignal,
  Overlay,
  OverlayBar,
} from "../schema/comparison.ts";
import type { Scalar } from "../schema/scalar.ts";
import { counted, formatCount, formatDuration, formatNumber, formatShare } from "./numbers.ts";
import { formatMoment } from "./times.ts";
import { formatStatistic, visibleText } from "./values.ts";

export const STATUS_LABELS: Record<ColumnStatus, string> = {
  ok: "OK",
  added: "Added",
  removed: "Removed",
  "type-changed": "Type Changed",
  "stats-changed": "Stats Changed",
};

/** What gives the score, and the test that says whether it is more than chance. */
const METHODS: Record<DriftMethod, { score: string; test: string; unit: "distance" | " points" | "%" }> = {
  "missing-rate": { score: "Missing rate moved", test: "chi-squared", unit: " points" },
  "non-finite-rate": { score: "Non-finite rate moved", test: "chi-squared", unit: " points" },
  wasserstein: { score: "Normed Wasserstein distance", test: "Kolmogorov-Smirnov", unit: "distance" },
  "length-wasserstein": {
    score: "Normed Wasserstein distance of lengths",
    test: "Kolmogorov-Smirnov",
    unit: "distance",
  },
  "jensen-shannon": { score: "Jensen-Shannon distance", test: "chi-squared", unit: "distance" },
  "new-categories": { score: "New values hold", test: "binomial", unit: "%" },
  "gone-categories": { score: "Gone values held", test: "binomial", unit: "%" },
};

const STATISTIC_LABELS: Record<string, string> = {
  ...{ sd: "SD", p5: "P5", p25: "P25", p50: "median", p75: "P75", p95: "P95", iqr: "IQR", nan: "NaN" },
  ...{
    trueCount: "true",
    falseCount: "false",
    "top.value": "commonest",
    "top.count": "rows of the commonest",
  },
};

export const OVERLAY_TITLES: Record<Overlay["of"], string> = {
  values: "Share of values",
  lengths: "Share of values by length",
  categories: "Share of the largest categories",
};

const SCHEMA_CHANGES = { added: "added", removed: "removed", "type-changed": "changed type" };

export function isSchemaChange({ status }: ColumnComparison): boolean {
  return status in SCHEMA_CHANGES;
}

export function comparisonVerdict(columns: ColumnComparison[], rowsDrifted: boolean): string {
  const drifted = columns.filter(({ drift }) => drift.drifted).length;
  const drift = [
    ...(rowsDrifted ? ["The row count drifted"] : []),
    ...(drifted > 0 ? [`${formatCount(drifted)} of ${counted(columns.length, "column")} drifted`] : []),
  ];
  const schema = Object.entries(SCHEMA_CHANGES).flatMap(([status, words]) => {
    const count = columns.filter((column) => column.status === status).length;
    return count > 0 ? [`${counted(count, "column")} ${words}`] : [];
  });
  return [...(drift.length > 0 ? drift : ["No drift"]), ...schema].join(" · ");
}

/** "orders.csv, 515 rows, measured 2024-01-31 08:00 UTC". */
export function describeSide({ name, measuredOn, startedAt }: ComparedSide): string {
  return `${name}, ${measuredOn}, measured ${formatMoment(startedAt, "minute")}`;
}

/** "Jensen-Shannon distance 0.13 (limit 0.1); chi-squared p < 0.001". */
export function describeMethod({ method, score, threshold, pValue }: DriftSignal): string {
  const words = METHODS[method];
  const round = (value: number): string => formatNumber(Number(value.toPrecision(3)));
  const amount = (value: number): string =>
    words.unit === "distance" ? round(value) : round(value * 100) + words.unit;
  const chance = pValue < 0.001 ? "p < 0.001" : `p = ${Number(pValue.toPrecision(2))}`;
  return `${words.score} ${amount(score)} (limit ${amount(threshold)}); ${words.test} ${chance}`;
}

/** "about 12.0% to 30.5%". */
export function describeShares({ baseline, current, estimated }: OverlayBar): string {
  return `${estimated ? "about " : ""}${formatShare(baseline, 1)} to ${formatShare(current, 1)}`;
}

/** One type, or both where they differ. */
export function describeTypes({ types: { baseline, current } }: ColumnComparison): string {
  return [...new Set([baseline, current])].filter((type) => type !== null).join(" to ");
}

/** "median" for `p50`, and "SD of length" for `length.sd`. */
export function statisticLabel(key: string): string {
  const name = key.replace(/^length\./, "");
  const ofLength = name === "sd" || name === "iqr" ? " of length" : " length";
  return (STATISTIC_LABELS[name] ?? name) + (name === key ? "" : ofLength);
}

export interface StatisticChange {
  label: string;
  baseline: string;
  current: string;
}

/** Rounded for reading, unless that would hide the change. */
export function statisticChanges({ changes, category, types }: ColumnComparison): StatisticChange[] {
  const column = { category, type: types.current ?? "" };
  return Object.entries(changes).map(([key, [from, to]]) => {
    const seconds = category === "time" && (key === "sd" || key === "iqr");
    const rounded = (value: Scalar): string =>
      seconds ? formatDuration(Number(value)) : visibleText(formatStatistic(value, column));
    const show = rounded(from) === rounded(to) ? (value: Scalar) => visibleText(String(value)) : rounded;
    return { label: statisticLabel(key), baseline: show(from), current: show(to) };
  });
}
