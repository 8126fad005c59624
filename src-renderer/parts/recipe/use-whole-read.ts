import { hashKey, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Progress } from "../../../src-shared/progress.ts";
import { onCallSettled, type CallOptions } from "../../state/call.ts";
import { useReadsUnasked } from "../../state/use-window.ts";

export interface WholeRead<Result> {
  data: Result | undefined;
  problem: string | undefined;
  isReading: boolean;
  progress: Progress | undefined;
  start: () => void;
  cancel: () => void;
}

/**
 * Work on every row of the source. Unless that is too short to ask about, it waits for `start`, and does so again
 * whenever `subject` changes or the rows are released. `isAgreed` is for work that an earlier yes covers.
 */
export function useWholeRead<Result>(
  subject: unknown[],
  read: ((options: CallOptions) => Promise<Result>) | undefined,
  isAgreed: boolean = false,
): WholeRead<Result> {
  const key = hashKey(subject);
  const readsUnasked = useReadsUnasked();
  const [decided, setDecided] = useState<{ key: string; reads: boolean }>();
  const [progress, setProgress] = useState<Progress>();
  if (decided && decided.key !== key) setDecided(undefined);
  useEffect(() => {
    if (isAgreed) return undefined;
    return onCallSettled((method) => method === "dataset.release" && setDecided({ key, reads: false }));
  }, [key, isAgreed]);
  const reads = read !== undefined && (decided?.key === key ? decided.reads : readsUnasked || isAgreed);
  const query = useQuery({
    // A query that loses its last observer is aborted.
    queryKey: ["whole-read", key, reads],
    queryFn: ({ signal }) =>
      read?.({ signal, onProgress: setProgress }).finally(() => setProgress(undefined)),
    enabled: reads,
    staleTime: Infinity,
    gcTime: 0,
  });
  return {
    data: query.data,
    problem: query.isFetching ? undefined : query.error?.message,
    isReading: query.isFetching,
    progress,
    start: () => (reads ? void query.refetch() : setDecided({ key, reads: true })),
    cancel: () => setDecided({ key, reads: false }),
  };
}
