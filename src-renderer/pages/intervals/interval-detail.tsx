import { X } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { Interval } from "../../../src-shared/schema/segments.ts";
import {
  durationBins,
  intervalCounts,
  intervalTitle,
  type IntervalKey,
} from "../../../src-shared/segments/intervals.ts";
import { endColumn } from "../../../src-shared/segments/time-setup.ts";
import { formatShare } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { Histogram } from "../../charts/histogram.tsx";
import { rowsInWords, type OpenRows } from "../../grid/counted-rows.ts";
import { RowsLink } from "../../grid/rows-link.tsx";
import { CountSection } from "../../parts/count-section.tsx";
import { useCommands } from "../../state/use-commands.ts";
import { Button } from "../../ui/button.tsx";
import { CategoryBadge } from "../../ui/category-badge.tsx";
import { keysOf } from "../../ui/keys-of.ts";
import { countRows, durationWords, percentileRows, PERCENTILES } from "./interval-figures.ts";
import "../../parts/layout/column-detail.css";

const PARTS: IntervalKey[] = ["bothEnds", "incomplete"];
const REASONS: IntervalKey[] = ["missingStart", "missingEnd", "unparsedStart", "unparsedEnd"];
const OF_BOTH_ENDS: IntervalKey[] = ["negative", "zero", "over"];

interface IntervalPartProps {
  report: Report;
  interval: Interval;
  onOpenRows: OpenRows;
}

function Durations({ report, interval, onOpenRows }: IntervalPartProps): ReactElement {
  const { counts, bins, edges } = useMemo(() => {
    const counts = durationBins(interval, report.setup);
    const bins = counts.map(({ rows }, at) => ({ from: at, to: at + 1, count: rows }));
    return { counts, bins, edges: counts.map(({ label }) => label) };
  }, [interval, report.setup]);
  return (
    <Histogram
      title="Durations"
      subject={`${interval.start} to ${interval.end}`}
      bins={bins}
      edges={edges}
      descriptions={counts.map(
        ({ label, rows }) =>
          `${label}: ${rowsInWords(rows, report)} (${formatShare(rows, interval.bothEnds)})`,
      )}
      onPick={(index) => counts[index]?.rows && onOpenRows(countRows(interval, counts[index]))}
    />
  );
}

/** Enter opens the rows over the limit or, when there are none, those with both ends. */
export function IntervalDetail({
  onClose,
  ...props
}: IntervalPartProps & { onClose: () => void }): ReactElement {
  const { report, interval, onOpenRows } = props;
  const { setup, run } = report;
  const counts = intervalCounts(interval, setup);
  const main = counts.findLast(({ key, rows }) => rows > 0 && (key === "over" || key === "bothEnds"));
  useCommands({ showRows: main && (() => onOpenRows(countRows(interval, main))) });

  const incomplete = interval.rows - interval.bothEnds;
  const title = visibleText(intervalTitle(interval));
  const columns = [interval.start, interval.end].map((end) => visibleText(endColumn(setup, end)));
  const section = (heading: string, keys: IntervalKey[], whole: number): ReactElement => (
    <CountSection
      title={heading + (run.precision === "sampled" ? " in the sample" : "")}
      whole={whole}
      onOpenRows={onOpenRows}
      counts={counts
        .filter(({ key }) => keys.includes(key))
        .map((count) => ({ subject: count.label, count: count.rows, rows: countRows(interval, count) }))}
    />
  );

  return (
    <article className="column-detail" aria-label={title} data-series="time">
      <header>
        <CategoryBadge category="time" />
        <h2>{title}</h2>
        <Button variant="quiet" aria-label="Close the interval" onClick={onClose}>
          <X size={15} aria-hidden />
        </Button>
        <p className="muted">
          From {columns.join(" to ")} · {visibleText(interval.segment ?? "all rows")}
        </p>
      </header>
      <dl className="interval-percentiles" aria-label="Percentiles">
        {keysOf(PERCENTILES).map((key) => (
          <div key={key}>
            <dt className="section-title">{PERCENTILES[key]}</dt>
            <dd>
              <RowsLink rows={percentileRows(interval, setup, key)} onOpenRows={onOpenRows} tabbable>
                {durationWords(interval[key])}
              </RowsLink>
            </dd>
          </div>
        ))}
      </dl>
      {interval.bothEnds > 0 && <Durations {...props} />}
      <div className="column-sections">
        <div>
          {section("All rows", PARTS, interval.rows)}
          {section("Rows with both ends", OF_BOTH_ENDS, interval.bothEnds)}
        </div>
        <div>{incomplete > 0 && section("Incomplete rows", REASONS, incomplete)}</div>
      </div>
    </article>
  );
}
