import type { ReactElement, ReactNode } from "react";
import { formatCount, formatShare } from "../../src-shared/wording/numbers.ts";
import { CountLine } from "../charts/count-line.tsx";
import type { CountedRows, OpenRows } from "../grid/counted-rows.ts";

export interface Count {
  subject: ReactNode;
  /** Null when it was not measured, and then it is left out. */
  count: number | null;
  rows: CountedRows;
}

interface CountSectionProps {
  title: string;
  counts: readonly Count[];
  /** What the shares are out of. */
  whole: number;
  onOpenRows: OpenRows;
}

export function CountSection({ title, counts, whole, onOpenRows }: CountSectionProps): ReactElement | null {
  if (counts.every(({ count }) => count === null)) return null;
  return (
    <section aria-label={title}>
      <h3 className="section-title">{title}</h3>
      <ul className="count-lines">
        {counts.map(
          ({ subject, count, rows }, index) =>
            count !== null && (
              <CountLine
                key={index}
                count={count}
                whole={whole}
                words={formatCount(count)}
                share={formatShare(count, whole)}
                onOpen={() => onOpenRows(rows)}
              >
                {subject}
              </CountLine>
            ),
        )}
      </ul>
    </section>
  );
}
