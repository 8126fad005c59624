import type { Progress } from "../../src-shared/progress.ts";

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

export interface JobsState {
  job?: Job;
  /** The number of the one job whose replies count. It may be waiting for `job` to stop. */
  awaited?: number;
  failure?: Failure;
}

export type JobAction =
  | { type: "job-asked"; job: number }
  | { type: "job-began"; job: number; title: string }
  | { type: "job-progressed"; progress: Progress }
  | { type: "job-cancelled" }
  | { type: "job-ended"; job: number; failure?: Failure }
  | { type: "failed"; failure: Failure }
  | { type: "failure-dismissed" };

export function reduceJobs<State extends JobsState>(state: State, action: JobAction): State {
  const { job, awaited } = state;
  switch (action.type) {
    case "job-asked":
      return { ...reduceJobs(state, { type: "job-cancelled" }), awaited: action.job, failure: undefined };
    case "job-began":
      return action.job === awaited ? { ...state, job: { title: action.title, finishing: false } } : state;
    case "job-progressed":
      return { ...state, job: job && { ...job, progress: action.progress } };
    case "job-cancelled":
      return { ...state, job: job && { ...job, finishing: true }, awaited: undefined };
    case "job-ended":
      if (action.job !== awaited) return awaited === undefined ? { ...state, job: undefined } : state;
      return { ...state, job: undefined, awaited: undefined, failure: action.failure ?? state.failure };
    case "failed":
      return { ...state, failure: action.failure };
    case "failure-dismissed":
      return { ...state, failure: undefined };
  }
}
