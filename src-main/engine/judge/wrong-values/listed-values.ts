import { sum } from "d3-array";
import type { EvidenceItem } from "../../../../src-shared/schema/finding.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import type { MeasuredColumn } from "../../measure/measured-column.ts";
import { equalsAny } from "../../sql/compare.ts";
import { valueEvidence, type Draft } from "../judge.ts";
import type { Suspect } from "./vocabulary.ts";

/** A finding lists its values, so it holds no more than this. */
export const MOST_LISTED = 20_000;
const IN_EVIDENCE = 10;

/** The count, evidence and selection of wrong values that were picked one by one, each with its rows from the frequencies. */
export function listedValues(
  column: MeasuredColumn,
  suspects: readonly Suspect[],
): Pick<Draft, "rows" | "evidence" | "selection" | "where"> & { values: number } {
  const items = suspects
    .flatMap(({ term, like, suggestion }) =>
      term.written.map(({ value, count }): EvidenceItem => ({
        ...valueEvidence(column.name, value, count),
        ...(like && { note: `“${like.shown}” is in ${counted(like.rows, "row")}` }),
        ...(suggestion !== null && { suggestion }),
      })),
    )
    .sort((a, b) => b.rows - a.rows)
    .slice(0, MOST_LISTED);
  const values = items.map(({ value = null }) => value);
  const suggestions = items.map(({ suggestion = null }) => suggestion);
  return {
    rows: sum(items, ({ rows }) => rows),
    values: values.length,
    evidence: { items: items.slice(0, IN_EVIDENCE), more: Math.max(0, items.length - IN_EVIDENCE) },
    selection: {
      type: "values",
      column: column.name,
      values,
      ...(suggestions.some((each) => each !== null) && { suggestions }),
    },
    where: equalsAny(column, "value", values),
  };
}
