import { hashKey, keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useReducer, useState } from "react";
import { toErrorData } from "../../../src-shared/assay-error.ts";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import type { ReadPlan } from "../../../src-shared/schema/read-plan.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { call, type CallOptions } from "../../state/call.ts";
import { ENGINE_STATE } from "../../state/engine-queries.ts";
import { reduceJobs, type JobsState } from "../../state/reduce-jobs.ts";
import { EVERY_ROW, merged } from "../../state/setup-changes.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { useJobs, type Jobs } from "../../state/use-jobs.ts";
import { useReadsUnasked } from "../../state/use-window.ts";

const WORDS = { title: "Counting", failed: "The counts did not finish" };
const STEPS = 10;
/** Fewer rows are counted too soon for steps to be seen. */
const LEAST_STEP_ROWS = 100_000;

export interface LinkageState {
  /** While counting, this may be a step's. */
  linkage: Linkage | undefined;
  /** Whether some of the page's figures wait for a read. */
  needsRead: boolean;
  plan: ReadPlan | undefined;
  jobs: Jobs;
  readEveryRow: () => void;
}

/** Counts whatever the kept rows allow as soon as the setup changes, and reads only when told to or at no cost. */
export function useLinkage({ setup, preview, job: run }: Analysis): LinkageState {
  const jobs = useJobs(useReducer(reduceJobs<JobsState>, {}));
  const queries = useQueryClient();
  const readsUnasked = useReadsUnasked();
  const [linkage, setLinkage] = useState<Linkage>();
  const [soFar, setSoFar] = useState<Linkage>();
  const [needsRead, setNeedsRead] = useState(false);
  const everyRow = merged(setup, EVERY_ROW);
  const plan = useQuery({
    queryKey: [...ENGINE_STATE, "plan-every-row", setup],
    queryFn: ({ signal }) => call("dataset.planEveryRow", { setup }, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
    enabled: !run && !jobs.current,
  }).data;
  const steps = Math.max(LEAST_STEP_ROWS, Math.ceil((plan?.estimatedRows ?? 0) / STEPS));

  /** Undefined when it would take a read that is not allowed. */
  async function count(
    wanted: Setup,
    allowRead: boolean,
    options: Required<CallOptions>,
  ): Promise<Linkage | undefined> {
    const onProgress: CallOptions["onProgress"] = (progress) => {
      if (progress.soFar) setSoFar(progress.soFar);
      options.onProgress(progress);
    };
    try {
      return await call("dataset.linkage", { setup: wanted, allowRead, steps }, { ...options, onProgress });
    } catch (error) {
      if (toErrorData(error).code !== "needs-read") throw error;
      return undefined;
    } finally {
      setSoFar(undefined);
    }
  }

  const countKept = useEffectEvent(() => {
    jobs.start(WORDS, async (options) => {
      const columnsOnly = { linkage: { ...setup.linkage, blocks: undefined, budget: undefined } };
      let columns: Linkage | undefined;
      let whole: Linkage | undefined;
      try {
        // The columns come first, so that they show even while a rule is at fault.
        columns =
          (await count({ ...everyRow, ...columnsOnly }, readsUnasked, options)) ??
          (await count({ ...setup, ...columnsOnly }, false, options));
        setLinkage((shown) => shown ?? columns);
        whole = await count(everyRow, readsUnasked, options);
      } finally {
        setLinkage(whole ?? columns);
        setNeedsRead(whole === undefined);
      }
    });
  });
  const inputs = hashKey([setup, preview.source.fingerprint]);
  const isRunning = run !== undefined;
  const { cancel } = jobs;
  useEffect(() => {
    if (!isRunning) countKept();
    return cancel;
  }, [inputs, isRunning, cancel]);

  function readEveryRow(): void {
    jobs.start(WORDS, async (options) => {
      const whole = await count(everyRow, true, options).finally(
        () => void queries.invalidateQueries({ queryKey: ENGINE_STATE, refetchType: "none" }),
      );
      setLinkage(whole);
      setNeedsRead(false);
    });
  }

  return { linkage: soFar ?? linkage, needsRead, plan, jobs, readEveryRow };
}
