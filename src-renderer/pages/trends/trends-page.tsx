import { useMemo, useState, type ReactElement } from "react";
import { MEASURE_TITLES, TREND_MEASURES, type TrendMeasure } from "../../../src-shared/segments/rates.ts";
import { grainWindow } from "../../../src-shared/segments/time-setup.ts";
import { withCoarserWindow } from "../../../src-shared/segments/windows.ts";
import { listMoves } from "../../grid/list-moves.ts";
import { openSetting } from "../../parts/open-setting.ts";
import type { ReportPageProps } from "../../parts/page-props.ts";
import { NoSegments } from "../../parts/time/no-segments.tsx";
import { PageTools } from "../../parts/time/page-tools.tsx";
import { Switch } from "../../parts/time/switch.tsx";
import { useCommands, useCommandStack } from "../../state/use-commands.ts";
import { capitalised } from "../../ui/capitalised.ts";
import { CommandButton } from "../../ui/command-button.tsx";
import { GapList } from "./gap-list.tsx";
import { TrendDetail } from "./trend-detail.tsx";
import { trendLines } from "./trend-lines.ts";
import { TrendsTable } from "./trends-table.tsx";
import "./trends-page.css";

export function TrendsPage(props: ReportPageProps): ReactElement {
  if (props.report.segments.some(({ apart }) => apart === null)) return <Trends {...props} />;
  const shows = "a line for each column across the whole range, with those that change most first";
  return <NoSegments {...props} title="No trends" shows={shows} />;
}

function Trends({ report, analysis, onOpenRows }: ReportPageProps): ReactElement {
  const stack = useCommandStack();
  const [measure, setMeasure] = useState<TrendMeasure>("missing");
  const [key, setKey] = useState<string>();
  const [view, setView] = useState<"lines" | "chart" | "gaps">("lines");
  const lines = useMemo(() => trendLines(report, measure), [report, measure]);
  const index = Math.max(
    0,
    lines.findIndex((each) => each.key === key),
  );
  const line = lines[index];
  const coarser = withCoarserWindow(report.setup);
  const hasWindows = grainWindow(report.setup.grain) !== undefined;
  const onBack = (): void => setView("lines");

  function open(at: number): void {
    setKey(lines[at]?.key);
    setView("chart");
  }

  function stageCoarser(): void {
    analysis.change({ grain: coarser?.grain, compare: coarser?.compare, expected: coarser?.expected });
    openSetting(stack, "Grain");
  }

  useCommands({
    ...(view === "lines" && listMoves(lines.length, index, (at) => setKey(lines[at]?.key))),
    lineDetail: view === "lines" ? () => open(index) : undefined,
    coarserWindow: coarser ? stageCoarser : undefined,
    gaps: hasWindows ? () => setView("gaps") : undefined,
  });

  if (view === "gaps") return <GapList report={report} analysis={analysis} onBack={onBack} />;

  const trends = view === "chart" && line?.trend ? [line.trend] : report.trends;
  const options = TREND_MEASURES.filter((each) => trends.some((trend) => trend[each] !== null)).map(
    (value) => ({
      value,
      label: capitalised(MEASURE_TITLES[value]),
    }),
  );
  const measures = options.length > 0 && (
    <Switch label="Measure" command="nextMeasure" value={measure} options={options} onChange={setMeasure} />
  );
  if (view === "chart" && line) {
    const tools = line.trend && measures;
    return <TrendDetail report={report} line={line} tools={tools} onOpenRows={onOpenRows} onBack={onBack} />;
  }

  return (
    <div className="columns-page">
      <PageTools>
        {measures}
        <span className="time-facts" />
        {coarser && (
          <CommandButton command="coarserWindow" showsKey>
            By {grainWindow(coarser.grain)}…
          </CommandButton>
        )}
        {hasWindows && (
          <CommandButton command="gaps" showsKey>
            Gaps
          </CommandButton>
        )}
      </PageTools>
      <TrendsTable report={report} lines={lines} selected={index} onOpen={open} onOpenRows={onOpenRows} />
    </div>
  );
}
