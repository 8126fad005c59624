import { expect } from "vitest";
import type { Selection } from "../../src-shared/schema/selection.ts";
import { durationBins, intervalCounts } from "../../src-shared/segments/intervals.ts";
import { figureAt, figureSelection, RATE_MEASURES } from "../../src-shared/segments/rates.ts";
import { requestFor, type Profiled } from "../engine/workbench.ts";

export async function countOpened({ dataset, report }: Profiled, selection: Selection): Promise<number> {
  // Through JSON, as a saved report or the window would hand it back.
  const sent = JSON.parse(JSON.stringify(selection)) as Selection;
  const view = await dataset.openRows(requestFor(report, sent, { allowRead: true }));
  await dataset.closeRows(view.id);
  return view.total;
}

/** Each segment opens its rows, as does each of its counts that is not zero, and each count of each interval. */
export async function expectCountsOpenTheirRows(profiled: Profiled): Promise<void> {
  const { segments, trends, intervals, setup } = profiled.report;
  const counts = [
    ...segments.map(({ evaluatedRows, selection }) => ({ rows: evaluatedRows, selection })),
    ...segments.flatMap(({ selection }, position) =>
      trends.flatMap((trend) =>
        RATE_MEASURES.flatMap((measure) => {
          const rows = figureAt(trend, measure, segments, position);
          return rows ? [{ rows, selection: figureSelection(selection, trend.column, measure) }] : [];
        }),
      ),
    ),
    ...intervals.flatMap((interval) => [
      ...intervalCounts(interval, setup),
      ...durationBins(interval, setup).filter(({ rows }) => rows > 0),
    ]),
  ];
  for (const { rows, selection } of counts)
    expect(await countOpened(profiled, selection), JSON.stringify(selection)).toBe(rows);
}

export function rowsByLabel({ report }: Pick<Profiled, "report">): [string, number][] {
  return report.segments.map(({ label, totalRows }) => [label, totalRows]);
}
