import type { Segment } from "../../../src-shared/schema/segments.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import {
  figureSelection,
  isRate,
  MEASURE_TITLES,
  type TrendMeasure,
} from "../../../src-shared/segments/rates.ts";
import type { CountedRows } from "../../grid/counted-rows.ts";

/** A segment, or a bar of several. */
interface Part {
  label: string;
  evaluatedRows: number;
  selection: Selection;
}

export function partRows({ label, evaluatedRows, selection }: Part): CountedRows | null {
  return evaluatedRows === 0 ? null : { label, selection };
}

/** The rows that a column's figure counts or is taken over. A rate's figure is its count. */
export function figureRows(
  { label, selection }: Part,
  column: string,
  measure: TrendMeasure,
  figure: number | null,
): CountedRows | null {
  if (figure === null || (figure === 0 && measure !== "mean" && measure !== "median")) return null;
  return {
    label: `${label} · ${column}: ${isRate(measure) ? MEASURE_TITLES[measure] : "has a value"}`,
    selection: figureSelection(selection, column, measure),
  };
}

export function changeRows(segment: Segment): CountedRows | null {
  const change = segment.largestChange;
  if (!change || change.column === null || change.measure === "rows") return partRows(segment);
  return figureRows(segment, change.column, change.measure, change.to);
}
