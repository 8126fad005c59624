import { useCallback, useRef, useState, type Dispatch, type SetStateAction } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { Progress } from "../../src-shared/progress.ts";
import type { CallOptions } from "./call.ts";

export interface Job {
  title: string;
  progress?: Progress;
  /** Cancelled, but its work has not stopped yet. */
  finishing: boolean;
}

export interface Failure {
  title: string;
  message: string;
}

interface JobWords {
  title: string;
  /** The heading of its error. */
  failed: string;
}

export interface Jobs {
  current: Job | undefined;
  failure: Failure | undefined;
  /** Cancels the job before it, and starts once that one has stopped. */
  start: (words: JobWords, work: (options: Required<CallOptions>) => Promise<void>) => void;
  cancel: () => void;
  setFailure: Dispatch<SetStateAction<Failure | undefined>>;
}

/** The window's long calls, one at a time, with their progress and their errors. */
export function useJobs(): Jobs {
  const [current, setCurrent] = useState<Job>();
  const [failure, setFailure] = useState<Failure>();
  const latest = useRef<{ abort: AbortController; ended: Promise<void> }>(undefined);

  const cancel = useCallback(() => {
    latest.current?.abort.abort();
    setCurrent((job) => job && { ...job, finishing: true });
  }, []);

  const start = useCallback<Jobs["start"]>(
    ({ title, failed }, work) => {
      const before = latest.current?.ended;
      const abort = new AbortController();
      const { signal } = abort;
      cancel();
      setFailure(undefined);

      async function perform(): Promise<void> {
        if (before) await before;
        try {
          signal.throwIfAborted();
          setCurrent({ title, finishing: false });
          await work({ signal, onProgress: (progress) => setCurrent((job) => job && { ...job, progress }) });
        } catch (error) {
          const { code, message } = toErrorData(error);
          if (!signal.aborted && code !== "cancelled") setFailure({ title: failed, message });
        }
        if (latest.current?.abort !== abort) return;
        latest.current = undefined;
        setCurrent(undefined);
      }
      latest.current = { abort, ended: perform() };
    },
    [cancel],
  );

  return { current, failure, start, cancel, setFailure };
}
