import { useCallback, useRef, type Dispatch } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { CallOptions } from "./call.ts";
import type { Failure, Job, JobAction, JobsState } from "./reduce-jobs.ts";

type Work = (options: Required<CallOptions>, job: number) => Promise<void>;

export interface Jobs {
  current: Job | undefined;
  failure: Failure | undefined;
  /** Cancels the job before it, and starts once that one has stopped. `failed` heads its error. */
  start: (words: { title: string; failed: string }, work: Work) => void;
  cancel: () => void;
  dismiss: () => void;
}

let lastJob = 0;

/** Long calls, one at a time, with their progress and their errors: the window's, or a page's own. */
export function useJobs([state, dispatch]: [JobsState, Dispatch<JobAction>]): Jobs {
  const latest = useRef<{ abort: AbortController; ended: Promise<void> }>(undefined);

  const cancel = useCallback(() => {
    latest.current?.abort.abort();
    dispatch({ type: "job-cancelled" });
  }, [dispatch]);

  const start: Jobs["start"] = ({ title, failed }, work) => {
    const before = latest.current;
    const job = ++lastJob;
    const abort = new AbortController();
    const { signal } = abort;
    before?.abort.abort();
    dispatch({ type: "job-asked", job });

    async function perform(): Promise<void> {
      if (before) await before.ended;
      let failure: Failure | undefined;
      try {
        signal.throwIfAborted();
        dispatch({ type: "job-began", job, title });
        await work({ signal, onProgress: (progress) => dispatch({ type: "job-progressed", progress }) }, job);
      } catch (error) {
        const { code, message } = toErrorData(error);
        if (code !== "cancelled") failure = { title: failed, message };
      }
      if (latest.current?.abort === abort) latest.current = undefined;
      dispatch({ type: "job-ended", job, failure });
    }
    latest.current = { abort, ended: perform() };
  };

  const dismiss = (): void => dispatch({ type: "failure-dismissed" });
  return { current: state.job, failure: state.failure, start, cancel, dismiss };
}
