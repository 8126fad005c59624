import { useEffect, useEffectEvent, useState } from "react";
import { toErrorData, type ErrorData } from "../../src-shared/assay-error.ts";
import type { Progress } from "../../src-shared/progress.ts";
import type { Row, RowsRequest, RowsView } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { call, type CallOptions } from "../state/call.ts";
import { useSavedSource } from "../state/use-saved-source.ts";
import { useReadsUnasked } from "../state/use-window.ts";
import { areAllMalformed, withWrittenCells, WRITTEN_COLUMNS } from "./written-lines.ts";

/** Bounds the cells in one reply, so that a wide table stays as quick as a narrow one. */
const CELLS_PER_PAGE = 20_000;

export interface OpenedRows {
  request: RowsRequest;
  view: RowsView;
  /** The view's columns, after any that were added in front of them. */
  columns: TypedColumn[];
  /** Gives a fetched row a cell for each of `columns`. */
  toShown: (row: Row) => Row;
  pageSize: number;
  firstPage: Row[];
}

/** How the opening of one request stands. */
interface Attempt {
  key: string;
  /** Leave to read the source is given for this request alone. */
  allowRead?: boolean;
  /** The user first says where a saved report's source is now. */
  locates?: boolean;
  progress?: Progress;
  failure?: ErrorData;
}

interface RowsViewState {
  /** The last rows that opened. They stay while the same rows open in another order. */
  opened: OpenedRows | null;
  isOpening: boolean;
  progress: Progress | undefined;
  failure: ErrorData | undefined;
  /** Opens again; after `needs-read`, with leave to read. */
  retry: () => void;
  /** Set for the rows of a saved report. */
  locate: { label: string; start: () => void } | undefined;
  /** Stops opening, drops the rows and shows this reason in their place. */
  stop: (reason: ErrorData) => void;
}

function close(view: RowsView): void {
  // A view that the engine no longer has needs no closing.
  call("rows.close", { view: view.id }).catch(() => null);
}

async function open(request: RowsRequest, allowRead: boolean, options: CallOptions): Promise<OpenedRows> {
  const view = await call("rows.open", { ...request, allowRead }, options);
  const pageSize = Math.max(20, Math.min(200, Math.floor(CELLS_PER_PAGE / view.columns.length)));
  try {
    const rows = await call("rows.page", { view: view.id, offset: 0, limit: pageSize }, options);
    const showsWritten = areAllMalformed(rows);
    const columns = showsWritten ? [...WRITTEN_COLUMNS, ...view.columns] : view.columns;
    const toShown = showsWritten ? withWrittenCells : (row: Row): Row => row;
    return { request, view, columns, toShown, pageSize, firstPage: rows.map(toShown) };
  } catch (error) {
    close(view);
    throw error;
  }
}

/** Opens the rows of a request and closes them after use. A reply to an earlier request is never applied. */
export function useRowsView(request: RowsRequest): RowsViewState {
  const key = JSON.stringify(request);
  const readsUnasked = useReadsUnasked();
  const [opened, setOpened] = useState<OpenedRows | null>(null);
  const [attempt, setAttempt] = useState<Attempt>({ key });
  if (attempt.key !== key) setAttempt({ key });
  const isOpening = JSON.stringify(opened?.request) !== key && !attempt.failure;

  const ofWindow = useSavedSource();
  const saved = ofWindow?.fingerprint === request.fingerprint ? ofWindow : undefined;

  /** Once a saved report's data is found again, its request changes, and this attempt is dropped. */
  async function attempted(allowRead: boolean, options: CallOptions): Promise<OpenedRows> {
    if (attempt.locates) await saved?.locate(options);
    try {
      return await open(request, allowRead, options);
    } catch (error) {
      // A file that was moved away and back only looks changed.
      if (allowRead && !attempt.locates && toErrorData(error).code === "source-changed")
        await saved?.open(options);
      throw error;
    }
  }

  const begin = useEffectEvent((signal: AbortSignal) => {
    const update = (change: Partial<Attempt>): void => {
      if (!signal.aborted) setAttempt((now) => (now.key === key ? { ...now, ...change } : now));
    };
    const allowRead = attempt.allowRead ?? request.allowRead ?? readsUnasked;
    attempted(allowRead, { signal, onProgress: (progress) => update({ progress }) }).then(
      (rows) => (signal.aborted ? close(rows.view) : setOpened(rows)),
      (error: unknown) => update({ failure: toErrorData(error) }),
    );
  });

  useEffect(() => {
    if (!isOpening) return;
    const abort = new AbortController();
    begin(abort.signal);
    return () => abort.abort();
  }, [key, isOpening]);

  useEffect(() => (opened ? () => close(opened.view) : undefined), [opened]);

  return {
    opened,
    isOpening,
    progress: attempt.progress,
    failure: attempt.failure,
    retry: () => setAttempt({ key, ...(attempt.failure?.code === "needs-read" && { allowRead: true }) }),
    locate: saved && {
      label: saved.locateLabel,
      start: () => setAttempt({ key, allowRead: attempt.allowRead, locates: true }),
    },
    stop: (failure) => {
      setOpened(null);
      setAttempt({ key, failure });
    },
  };
}
