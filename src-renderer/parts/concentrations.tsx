import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { Concentration } from "../../src-shared/schema/concentration.ts";
import type { RowsRequest } from "../../src-shared/schema/rows.ts";
import { call } from "../state/call.ts";
import { ENGINE_STATE, useKeptRows } from "../state/engine-queries.ts";
import { VisibleText } from "../ui/cell-value.tsx";
import "./concentrations.css";

interface ConcentrationsProps {
  /** What the run found. A run on a large table does not look. */
  known: Concentration[] | undefined;
  /** The rows to place otherwise, if they are kept. */
  request: RowsRequest | null;
  rowsInWords: (rows: number) => string;
  onOpen: (concentration: Concentration) => void;
}

/** Where most rows of a finding or a failed check sit. It shows nothing unless they sit somewhere. */
export function Concentrations({
  known,
  request,
  rowsInWords,
  onOpen,
}: ConcentrationsProps): ReactElement | null {
  const kept = useKeptRows(!known && request !== null);
  const asked = useQuery({
    queryKey: [...ENGINE_STATE, "concentrations", request, kept?.rows],
    queryFn: ({ signal }) => request && call("rows.concentrations", request, { signal }),
    enabled: !known && request !== null && kept !== null,
    staleTime: Infinity,
  });
  const found = known ?? asked.data ?? [];
  if (found.length === 0) return null;
  return (
    <section aria-label="Where they sit">
      <h3 className="section-title">Where they sit</h3>
      <ul className="concentrations">
        {found.map((each) => (
          <li key={each.summary}>
            <button type="button" onClick={() => onOpen(each)}>
              <span>
                <VisibleText text={each.summary} />
              </span>
              <span className="concentration-rows digits">{rowsInWords(each.rows)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
