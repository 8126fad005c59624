import type { Report } from "../../schema/report.ts";
import type { Segment } from "../../schema/segments.ts";
import { largestChangesFirst } from "../../segments/compare-segments.ts";
import { durationBins, intervalTitle } from "../../segments/intervals.ts";
import { counted, formatCount, formatShare } from "../../wording/numbers.ts";
import { section, type Bar, type Block, type Chart } from "../document.ts";
import { qualified } from "./qualified.ts";

const MOST_BARS = 366;
const MOST_COLUMNS = 4;

/** Rows and missing rates by segment, and how long each interval takes. */
export function timeCharts(report: Report): Block[] {
  return section(["Trends"], [...segmentCharts(report), ...durationCharts(report)]);
}

function segmentCharts(report: Report): Chart[] {
  const { segments, trends } = report;
  const inSequence = [...segments.entries()].filter(([, { apart }]) => apart === null);
  const drawn = inSequence.slice(-MOST_BARS);
  if (drawn.length < 2) return [];
  const chart = (title: string, bar: (segment: Segment, at: number) => Omit<Bar, "label">): Chart => {
    const bars = drawn.map(([at, segment]) => ({ label: segment.label, ...bar(segment, at) }));
    const highest = bars.reduce((most, next) => (next.size > most.size ? next : most));
    const span = `${drawn.length < inSequence.length ? "Last " : ""}${counted(drawn.length, "segment")} with rows`;
    const axis: Chart["axis"] = [bars[0]?.label ?? "", bars.at(-1)?.label ?? ""];
    return {
      type: "chart",
      title: [title],
      caption: `${span} · highest ${highest.figure}`,
      category: "time",
      axis,
      bars,
    };
  };
  const rate = (size: number): Omit<Bar, "label"> => ({ size, figure: formatShare(size, 1) });
  const changed = largestChangesFirst(segments).flatMap((at) => {
    const change = segments[at]?.largestChange;
    return change?.measure === "missing" ? trends.filter(({ column }) => column === change.column) : [];
  });
  return [
    chart("Rows", ({ totalRows }) => ({ size: totalRows, figure: formatCount(totalRows) })),
    chart(qualified("Missing cells", report), ({ missingRate }) => rate(missingRate ?? 0)),
    ...[...new Set(changed)]
      .slice(0, MOST_COLUMNS)
      .map(({ column, missing }) =>
        chart(qualified(`${column} missing`, report), ({ evaluatedRows }, at) =>
          rate((missing?.[at] ?? 0) / Math.max(1, evaluatedRows)),
        ),
      ),
  ];
}

function durationCharts(report: Report): Chart[] {
  return report.intervalTotals
    .filter(({ bothEnds }) => bothEnds > 0)
    .map((interval) => {
      const bins = durationBins(interval, report.setup);
      return {
        type: "chart",
        title: [intervalTitle(interval)],
        caption: qualified("Rows by duration", report),
        category: "time",
        axis: [bins[0]?.label ?? "", bins.at(-1)?.label ?? ""],
        bars: bins.map(({ label, rows }) => ({ label, size: rows, figure: counted(rows, "row") })),
      };
    });
}
