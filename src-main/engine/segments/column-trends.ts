import type { ColumnTrend } from "../../../src-shared/schema/segments.ts";
import type { ValueTest } from "../../../src-shared/schema/selection.ts";
import { rowsWhere } from "../counts/counter.ts";
import type { Job } from "../db/job.ts";
import { measureBySegment } from "../measure/by-segment.ts";
import type { Distribution } from "../measure/distribution.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { canBeInfinite, isFinite, testCondition } from "../sql/value-condition.ts";
import type { Cutter, SegmentKey } from "./cutter.ts";

// A mean's last digits would differ with how its column was counted.
const MEAN_DIGITS = 12;

type Counts = Partial<Record<"missing" | "distinct" | "empty" | "blank" | "nonFinite", number>>;

/** A column's figures in each segment. `positions` gives the segments their order. */
export async function measureTrend(
  job: Job,
  column: MeasuredColumn,
  cutter: Cutter,
  positions: Map<SegmentKey, number>,
): Promise<ColumnTrend> {
  const passing = (test: ValueTest): string => rowsWhere(testCondition(test, column, "value"));
  const aggregates = {
    missing: rowsWhere("value IS NULL"),
    distinct: "count(value)",
    ...(column.category === "text" && { empty: passing("empty"), blank: passing("blank") }),
    ...(canBeInfinite(column) && { nonFinite: passing("non-finite") }),
  };
  const number =
    column.category === "number" ? `CASE WHEN ${isFinite("value", column)} THEN value::DOUBLE END` : null;
  const found = await measureBySegment<Counts>(
    job,
    column.counts.bySegment,
    { ...cutter, number },
    aggregates as Required<Record<keyof Counts, string>>,
  );
  const byPosition = new Map(found.map((each) => [positions.get(cutter.key(each.segment)), each]));
  const segments = Array.from({ length: positions.size }, (_, position) => byPosition.get(position));
  const counts = (measure: keyof Counts): number[] | null => {
    const all = segments.map((segment) => segment?.[measure] ?? 0);
    return measure in aggregates ? all.slice(0, all.findLastIndex((count) => count > 0) + 1) : null;
  };
  const figures = (figure: (distribution: Distribution) => number): (number | null)[] | null =>
    number === null
      ? null
      : segments.map((segment) => (segment?.distribution ? figure(segment.distribution) + 0 : null));
  return {
    column: column.name,
    ...{ missing: counts("missing"), empty: counts("empty"), blank: counts("blank") },
    ...{ nonFinite: counts("nonFinite"), distinct: counts("distinct") },
    mean: figures((distribution) => Number(distribution.moments().mean.toPrecision(MEAN_DIGITS))),
    median: figures((distribution) => distribution.percentile(50)),
  };
}
