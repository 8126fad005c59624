import { useMemo, type ReactElement } from "react";
import type { Segment } from "../../../src-shared/schema/segments.ts";
import { largestChangesFirst } from "../../../src-shared/segments/compare-segments.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { RowsLink } from "../../grid/rows-link.tsx";
import { changeRows } from "./figure-rows.ts";

interface LargestChangeProps {
  segments: readonly Segment[];
  onOpenRows: OpenRows;
}

/** Answers "when did it break, and in which column?" before any line is read. */
export function LargestChange({ segments, onOpenRows }: LargestChangeProps): ReactElement | null {
  const segment = useMemo(() => segments[largestChangesFirst(segments)[0] ?? 0], [segments]);
  if (!segment?.largestChange) return null;
  return (
    <p className="largest-change">
      Largest change:{" "}
      <RowsLink rows={changeRows(segment)} onOpenRows={onOpenRows} tabbable>
        {visibleText(segment.label)}, {visibleText(segment.largestChange.text)}
      </RowsLink>
    </p>
  );
}
