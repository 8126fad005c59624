import { useEffect, useState } from "react";
import { toErrorData, type ErrorData } from "../../src-shared/assay-error.ts";
import type { FaultCounts } from "../../src-shared/schema/rows.ts";
import { call } from "../state/call.ts";
import { useReadsUnasked } from "../state/use-window.ts";
import { useBlame } from "./use-blame.ts";
import type { OpenedRows } from "./use-rows-view.ts";

export interface Faults {
  /** Set once the view's pages have their faults. A new object means that they must be fetched again. */
  counts?: FaultCounts | undefined;
  failure?: ErrorData | undefined;
  isPending: boolean;
  /** Whether the last run examined only some of the source. */
  isPartial: boolean;
  /** Tries again; after `needs-read`, with leave to read. */
  retry: () => void;
}

/** Has the engine find a view's faulty cells, while its rows already show. */
export function useFaults({ view, request }: OpenedRows): Faults {
  const blame = useBlame(request);
  const readsUnasked = useReadsUnasked();
  const [leave, setLeave] = useState({ given: false });
  const [outcome, setOutcome] = useState<Pick<Faults, "counts" | "failure"> & { of: unknown[] }>();

  useEffect(() => {
    if (!blame) return;
    const abort = new AbortController();
    const { signal } = abort;
    const settle = (found: Pick<Faults, "counts" | "failure">): void => {
      if (!signal.aborted) setOutcome({ ...found, of: [view, blame, leave] });
    };
    call("rows.mark", { ...blame, view: view.id, allowRead: readsUnasked || leave.given }, { signal }).then(
      (counts) => settle({ counts: counts ?? undefined }),
      (error: unknown) => settle({ failure: toErrorData(error) }),
    );
    return () => abort.abort();
  }, [view, blame, leave, readsUnasked]);

  const current = [view, blame, leave].every((part, at) => outcome?.of[at] === part) ? outcome : undefined;
  return {
    counts: current?.counts,
    failure: current?.failure,
    isPending: blame !== undefined && !current,
    isPartial: blame?.isPartial ?? false,
    retry: () => setLeave({ given: leave.given || current?.failure?.code === "needs-read" }),
  };
}
