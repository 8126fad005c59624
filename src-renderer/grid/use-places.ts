import { useEffect, useState } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { RowsView } from "../../src-shared/schema/rows.ts";
import { call } from "../state/call.ts";
import { useNotice, useReadsUnasked } from "../state/use-window.ts";

export interface Places {
  /** "unread" while the lines wait for leave to read the source again. */
  state: "shown" | "finding" | "unread" | "none";
  find: () => void;
  /** For a page that failed with its places. The rows then show without them. */
  giveUp: () => void;
}

/** Whether a view's rows show their places. The lines of a large text file are found only when the user asks. */
export function usePlaces(view: RowsView): Places {
  const readsUnasked = useReadsUnasked();
  const notice = useNotice();
  const first = view.places === "unread" && readsUnasked ? "finding" : view.places;
  const [state, setState] = useState<Places["state"]>(first === "at-hand" ? "shown" : first);
  const [isAsked, setIsAsked] = useState(false);

  useEffect(() => {
    if (state !== "finding") return;
    const abort = new AbortController();
    const { signal } = abort;
    call("rows.page", { view: view.id, offset: 0, limit: 1, places: true }, { signal }).then(
      () => setState("shown"),
      (error: unknown) => {
        if (signal.aborted) return;
        setState("unread");
        if (isAsked) notice(toErrorData(error).message);
      },
    );
    return () => abort.abort();
  }, [state, view.id, isAsked, notice]);

  return {
    state,
    find() {
      setIsAsked(true);
      setState("finding");
    },
    giveUp: () => setState("unread"),
  };
}
