import { useMemo, useState, type ReactElement } from "react";
import { largestChangesFirst } from "../../../src-shared/segments/compare-segments.ts";
import { baselineOf } from "../../../src-shared/segments/time-setup.ts";
import { grainText, reachText } from "../../../src-shared/segments/wording.ts";
import { counted, formatCount } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { ReportPageProps } from "../../app/pages.ts";
import { useCommands } from "../../app/use-commands.ts";
import { listMoves } from "../../grid/list-moves.ts";
import { Chip } from "../../ui/chip.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { optionsOf } from "../../ui/segmented.tsx";
import { NoSegments } from "./no-segments.tsx";
import { Facts, PageTools } from "./page-tools.tsx";
import { SegmentDetail } from "./segment-detail.tsx";
import { SegmentsTable } from "./segments-table.tsx";
import { Switch } from "./switch.tsx";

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

  function toggleBaseline(label: string): void {
    setPosition(selected);
    if (label === baseline) dropBaseline();
    else analysis.restate({ compare: { baseline: label } });
  }

  useCommands({
    ...(showsDetail ? {} : listMoves(positions.length, index, (at) => setPosition(positions[at]))),
    lineDetail: segment && !showsDetail ? () => open(index) : undefined,
    baseline: segment?.apart === null && !analysis.job ? () => toggleBaseline(segment.label) : undefined,
  });

  if (!segment || !setup.grain) {
    const shows = "each segment's rows, its missing cells and its largest change";
    return <NoSegments report={report} analysis={analysis} title="No segments" shows={shows} />;
  }
  if (showsDetail) {
    const onBack = (): void => setShowsDetail(false);
    return <SegmentDetail report={report} position={selected} onOpenRows={onOpenRows} onBack={onBack} />;
  }

  const changed = segments.filter(({ largestChange }) => largestChange !== null).length;
  return (
    <div className="columns-page time-page">
      <PageTools>
        <Facts
          facts={[
            `${counted(segments.length, "segment")} ${visibleText(grainText(setup.grain))}`,
            `${changed === 0 ? "none" : formatCount(changed)} changed beyond noise`,
            reachText(segments),
          ]}
        />
        {baseline !== undefined && (
          <Chip onRemove={dropBaseline} removeLabel="Compare with the segment before">
            {`Baseline ${visibleText(baseline)}`}
          </Chip>
        )}
        {baseline !== segment.label && (
          <CommandButton command="baseline" variant="quiet" showsKey>
            Make baseline
          </CommandButton>
        )}
        <Switch
          label="Order"
          command="order"
          value={order}
          options={ORDERS}
          onChange={(next) => {
            setOrder(next);
            if (next === "change") setPosition(undefined);
            else setPosition(selected);
          }}
        />
      </PageTools>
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
