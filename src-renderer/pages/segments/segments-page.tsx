import { useMemo, useState, type ReactElement } from "react";
import { largestChangesFirst } from "../../../src-shared/segments/compare-segments.ts";
import { baselineOf } from "../../../src-shared/segments/time-setup.ts";
import { grainText, reachText } from "../../../src-shared/segments/wording.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { listMoves } from "../../grid/list-moves.ts";
import type { ReportPageProps } from "../../parts/page-props.ts";
import { LargestChange } from "../../parts/time/largest-change.tsx";
import { NoSegments } from "../../parts/time/no-segments.tsx";
import { PageTools } from "../../parts/time/page-tools.tsx";
import { Switch } from "../../parts/time/switch.tsx";
import { useCommands } from "../../state/use-commands.ts";
import { capitalised } from "../../ui/capitalised.ts";
import { Chip } from "../../ui/chip.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { optionsOf } from "../../ui/segmented.tsx";
import { SegmentDetail } from "./segment-detail.tsx";
import { SegmentsTable } from "./segments-table.tsx";

const ORDERS = optionsOf({ sequence: "In order", change: "Largest change" });

export function SegmentsPage({ report, analysis, onOpenRows }: ReportPageProps): ReactElement {
  const { segments, setup } = report;
  const [order, setOrder] = useState<"sequence" | "change">("sequence");
  const [position, setPosition] = useState<number>();
  const [showsDetail, setShowsDetail] = useState(false);
  const positions = useMemo(
    () => (order === "change" ? largestChangesFirst(segments) : [...segments.keys()]),
    [segments, order],
  );
  const index = position === undefined ? 0 : positions.indexOf(position);
  const selected = positions[index] ?? 0;
  const segment = segments[selected];
  const baseline = baselineOf(setup);
  const dropBaseline = (): void => analysis.restate({ compare: undefined });

  function open(at: number): void {
    setPosition(positions[at]);
    setShowsDetail(true);
  }

  /** Goes to the largest change; and on the way back stays on it, to show its neighbours. */
  function reorder(next: typeof order): void {
    setOrder(next);
    setPosition(next === "change" ? undefined : selected);
  }

  function toggleBaseline(label: string): void {
    setPosition(selected);
    if (label === baseline) dropBaseline();
    else analysis.restate({ compare: { baseline: label } });
  }

  useCommands({
    ...(showsDetail ? {} : listMoves(positions.length, index, (at) => setPosition(positions[at]))),
    lineDetail: segment && !showsDetail ? () => open(index) : undefined,
    baseline: segment?.apart === null && !showsDetail ? () => toggleBaseline(segment.label) : undefined,
  });

  if (!segment || !setup.grain) {
    const shows = "each segment's rows, its missing cells and its largest change";
    return <NoSegments report={report} analysis={analysis} title="No segments" shows={shows} />;
  }
  if (showsDetail) {
    const onBack = (): void => setShowsDetail(false);
    return <SegmentDetail report={report} position={selected} onOpenRows={onOpenRows} onBack={onBack} />;
  }

  const reach = reachText(segments);
  const changed = segments.filter(({ largestChange }) => largestChange !== null).length;
  return (
    <div className="columns-page time-page">
      <PageTools>
        <Switch label="Order" command="order" value={order} options={ORDERS} onChange={reorder} />
        <span className="time-facts" />
        {baseline !== undefined && (
          <Chip onRemove={dropBaseline} removeLabel="Compare with the segment before">
            {`Baseline ${visibleText(baseline)}`}
          </Chip>
        )}
        <CommandButton command="baseline" showsKey>
          {baseline === segment.label ? "Drop the baseline" : "Compare all with this"}
        </CommandButton>
      </PageTools>
      <div className="time-notes" role="note">
        <p>
          {counted(segments.length, "segment")} {visibleText(grainText(setup.grain))}.{" "}
          {changed === 0 ? "None" : formatCount(changed)} changed by more than chance.
        </p>
        <LargestChange segments={segments} onOpenRows={onOpenRows} />
        {reach && <p>{capitalised(reach)}.</p>}
      </div>
      <SegmentsTable
        report={report}
        positions={positions}
        selected={index}
        onOpen={open}
        onOpenRows={onOpenRows}
      />
    </div>
  );
}
