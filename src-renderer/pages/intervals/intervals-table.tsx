import type { ReactElement, ReactNode } from "react";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Interval } from "../../../src-shared/schema/segments.ts";
import { intervalCounts, intervalTitle, isValidityPeriod } from "../../../src-shared/segments/intervals.ts";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { LineTable, type Field } from "../../grid/line-table.tsx";
import { RowsLink } from "../../grid/rows-link.tsx";
import { countRows, durationWords, percentileRows, PERCENTILES } from "./interval-figures.ts";

const COUNTS = ["rows", "bothEnds", "incomplete", "negative", "over"];
const DURATIONS = ["p50Seconds", "p95Seconds", "maxSeconds"] as const;

interface IntervalsTableProps {
  report: Report;
  lines: readonly Interval[];
  selected: number;
  /** Beside an interval's detail there is room for the names alone. */
  namesOnly: boolean;
  onOpen: (index: number) => void;
  onOpenRows: OpenRows;
}

export function IntervalsTable({
  report,
  namesOnly,
  onOpenRows,
  ...list
}: IntervalsTableProps): ReactElement {
  const { setup, intervalTotals } = report;
  const countsOf = (interval: Interval): ReturnType<typeof intervalCounts> =>
    intervalCounts(interval, setup).filter(({ key }) => COUNTS.includes(key));
  // A validity period has words of its own, which head the table only when nothing else is in it.
  // Otherwise they stand beside its counts.
  const worded = intervalTotals.find((interval) => !isValidityPeriod(interval)) ?? intervalTotals[0];
  const countTitles = (worded ? countsOf(worded) : []).map(({ label }) => label);
  const titles = [...countTitles, ...DURATIONS.map((key) => PERCENTILES[key])];
  const fields: Field[] = [
    { title: "Interval", track: namesOnly ? "minmax(0, 1fr)" : "minmax(160px, 2.5fr)" },
    ...(namesOnly
      ? []
      : titles.map((title) => ({ title, track: "minmax(max-content, 1fr)", isFigure: true }))),
  ];

  function cells(interval: Interval): ReactNode[] {
    const title = visibleText(intervalTitle(interval));
    const [name, under] =
      interval.segment === null ? [title, "all rows"] : [visibleText(interval.segment), title];
    return [
      <div className="columns-name">
        <span className="truncated">{name}</span>
        <small className="truncated">{under}</small>
      </div>,
      ...countsOf(interval).map((count) => (
        <RowsLink rows={count.rows > 0 ? countRows(interval, count) : null} onOpenRows={onOpenRows}>
          <span
            className={count.rows > 0 ? undefined : "time-faint"}
            data-strong={count.key === "over" && count.rows > 0}
          >
            {formatCount(count.rows)}
            {!countTitles.includes(count.label) && ` ${count.label.toLowerCase()}`}
          </span>
        </RowsLink>
      )),
      ...DURATIONS.map((key) => (
        <RowsLink rows={percentileRows(interval, setup, key)} onOpenRows={onOpenRows}>
          {durationWords(interval[key])}
        </RowsLink>
      )),
    ];
  }

  return <LineTable label="Intervals" fields={fields} lineHeight={40} cells={cells} {...list} />;
}
