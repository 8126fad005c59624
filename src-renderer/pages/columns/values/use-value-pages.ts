import { useEffect, useEffectEvent, useState } from "react";
import { toErrorData, type ErrorData } from "../../../../src-shared/assay-error.ts";
import type { Progress } from "../../../../src-shared/progress.ts";
import type { ValueLine, ValuesMatched, ValuesRequest } from "../../../../src-shared/schema/value-list.ts";
import { call } from "../../../state/call.ts";
import { useReadsUnasked } from "../../../state/use-window.ts";

const PAGE_SIZE = 200;
/** Pages further than this from the one just fetched are dropped, so memory stays flat. */
const PAGES_KEPT_AROUND = 6;

/** The lines of one request, as far as they have been fetched. */
export interface ShownValues {
  request: ValuesRequest;
  matched: ValuesMatched;
  pages: ReadonlyMap<number, ValueLine[]>;
}

interface Attempt {
  request: ValuesRequest;
  /** Leave to read the source is given for this request alone. */
  allowRead?: boolean;
  progress?: Progress;
  failure?: ErrorData;
}

interface ValuePages extends Pick<Attempt, "progress" | "failure"> {
  /** The last list that came. It stays until the next request's has. */
  shown: ShownValues | undefined;
  want: (first: number, end: number) => void;
  /** After `needs-read`, with leave to read. */
  retry: () => void;
  cancel: () => void;
}

export function lineCount({ matched }: ShownValues): number {
  return matched.values + matched.groups;
}

export function lineAt({ pages }: ShownValues, index: number): ValueLine | undefined {
  return pages.get(Math.floor(index / PAGE_SIZE))?.[index % PAGE_SIZE];
}

/** Fetches the pages in view and those beside them, one at a time. A request is told from the last by its identity. */
export function useValuePages(request: ValuesRequest): ValuePages {
  const readsUnasked = useReadsUnasked();
  const [shown, setShown] = useState<ShownValues>();
  const [attempt, setAttempt] = useState<Attempt>({ request });
  const [firstPage, setFirstPage] = useState(0);
  const [lastPage, setLastPage] = useState(0);
  if (attempt.request !== request) setAttempt({ request });

  const next =
    shown?.request === request
      ? [firstPage, lastPage, lastPage + 1, firstPage - 1].find(
          (page) => page >= 0 && page * PAGE_SIZE < lineCount(shown) && !shown.pages.has(page),
        )
      : 0;
  const due = attempt.failure ? undefined : next;

  const fetchPage = useEffectEvent((page: number, signal: AbortSignal) => {
    const update = (change: Partial<Attempt>): void => {
      if (!signal.aborted) setAttempt((now) => ({ ...now, ...change }));
    };
    const asked = { ...request, allowRead: attempt.allowRead ?? readsUnasked };
    const onProgress = (progress: Progress): void => update({ progress });
    call(
      "rows.values",
      { ...asked, offset: page * PAGE_SIZE, limit: PAGE_SIZE },
      { signal, onProgress },
    ).then(
      ({ matched, lines }) => {
        if (signal.aborted) return;
        setShown((now) => {
          const held = now?.request === request ? [...now.pages] : [];
          const near = held.filter(([other]) => Math.abs(other - page) <= PAGES_KEPT_AROUND);
          return { request, matched, pages: new Map([...near, [page, lines]]) };
        });
        setAttempt({ request });
      },
      (error: unknown) => update({ failure: toErrorData(error) }),
    );
  });
  useEffect(() => {
    if (due === undefined) return;
    const abort = new AbortController();
    fetchPage(due, abort.signal);
    return () => abort.abort();
  }, [request, due]);

  return {
    ...{ shown, progress: attempt.progress, failure: attempt.failure },
    want(first, end) {
      setFirstPage(Math.floor(first / PAGE_SIZE));
      setLastPage(Math.floor(Math.max(first, end - 1) / PAGE_SIZE));
    },
    retry: () => setAttempt({ request, ...(attempt.failure?.code === "needs-read" && { allowRead: true }) }),
    cancel: () =>
      setAttempt({ request, failure: { code: "cancelled", message: "The values were not listed." } }),
  };
}
