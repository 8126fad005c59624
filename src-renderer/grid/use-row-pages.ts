import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { toErrorData, type ErrorData } from "../../src-shared/assay-error.ts";
import type { FaultCounts, Row } from "../../src-shared/schema/rows.ts";
import { call } from "../state/call.ts";
import { fittingWidths } from "./column-widths.ts";
import type { OpenedRows } from "./use-rows-view.ts";

/** Pages further than this from the one just fetched are dropped, so memory stays flat. */
const PAGES_KEPT_AROUND = 12;

/** What pages carry besides their cells. One that was fetched with other extras shows until it is fetched again. */
interface Extras {
  faults?: FaultCounts | undefined;
  places: boolean;
}

interface Page extends Extras {
  rows: Row[];
}

interface Held {
  of: OpenedRows;
  pages: ReadonlyMap<number, Page>;
  widths: number[];
}

interface RowPages {
  widths: number[];
  rowAt: (index: number) => Row | undefined;
  want: (first: number, end: number) => void;
}

/** Columns only widen, so that the grid does not shift back and forth while scrolling. */
function withPage(held: Held, page: number, fetched: Page): Held {
  const near = [...held.pages].filter(([other]) => Math.abs(other - page) <= PAGES_KEPT_AROUND);
  const widths = fittingWidths(held.of.columns, fetched.rows).map((width, index) =>
    Math.max(width, held.widths[index] ?? 0),
  );
  return { of: held.of, pages: new Map([...near, [page, fetched]]), widths };
}

function firstHeld(of: OpenedRows, widths: number[]): Held {
  return withPage({ of, pages: new Map(), widths }, 0, { rows: of.firstPage, places: false });
}

/** Fetches the pages in view, then the one after and the one before, one at a time. */
export function useRowPages(
  opened: OpenedRows,
  { faults, places }: Extras,
  onFailure: (failure: ErrorData) => void,
): RowPages {
  const { view, pageSize } = opened;
  const [held, setHeld] = useState(() => firstHeld(opened, []));
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(0);
  if (held.of !== opened) setHeld(firstHeld(opened, held.widths));

  const inView = Array.from({ length: lastPage - firstPage + 1 }, (_, step) => firstPage + step);
  const isFresh = (page: Page | undefined): boolean => page?.places === places && page.faults === faults;
  const next = [...inView, lastPage + 1, firstPage - 1].find(
    (page) => page >= 0 && page * pageSize < view.total && !isFresh(held.pages.get(page)),
  );

  const fail = useEffectEvent((error: unknown) => onFailure(toErrorData(error)));
  useEffect(() => {
    if (next === undefined) return;
    const abort = new AbortController();
    const { signal } = abort;
    call("rows.page", { view: view.id, offset: next * pageSize, limit: pageSize, places }, { signal }).then(
      (rows) => {
        if (!signal.aborted)
          setHeld((now) =>
            now.of.view === view
              ? withPage(now, next, { rows: rows.map(now.of.toShown), faults, places })
              : now,
          );
      },
      (error: unknown) => {
        if (!signal.aborted) fail(error);
      },
    );
    return () => abort.abort();
  }, [view, pageSize, next, faults, places]);

  const want = useCallback(
    (first: number, end: number) => {
      setFirstPage(Math.floor(first / pageSize));
      setLastPage(Math.floor(Math.max(first, end - 1) / pageSize));
    },
    [pageSize],
  );
  return {
    widths: held.widths,
    rowAt: (index) => held.pages.get(Math.floor(index / pageSize))?.rows[index % pageSize],
    want,
  };
}
