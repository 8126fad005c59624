import { hashKey, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { Preview, ReadPlan } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { restate } from "../../src-shared/segments/compare-segments.ts";
import { besideReport, useAccepted } from "./beside-report.ts";
import { call } from "./call.ts";
import { ENGINE_STATE, usePreview } from "./engine-queries.ts";
import { merged } from "./setup-changes.ts";
import { typeChanges, type TypeChange } from "./type-changes.ts";
import type { OpenDataset } from "./use-dataset.ts";
import type { Job, Jobs } from "./use-jobs.ts";

/** A dataset, the setup being edited, and the last report. */
export interface Analysis {
  setup: Setup;
  /** Whether the setup differs from the last report's or, before any, from the starting one. */
  changed: boolean;
  /** While the setup's read options fail, this is the preview that the dataset opened with. */
  preview: Preview;
  previewProblem: string | undefined;
  previewPending: boolean;
  report: Report | undefined;
  /** Whether the report came from a file, and not from a run. */
  isSaved: boolean;
  /** Whether the files are no longer the ones that the report measured. */
  sourceChanged: boolean;
  typeChanges: TypeChange[];
  job: Job | undefined;
  /** A run that waits for the user's yes. */
  question: { plan: ReadPlan; confirm: () => void; dismiss: () => void } | undefined;
  change: (change: Setup) => void;
  replace: (setup: Setup) => void;
  /** The last suggestion that joined the setup, as YAML, for its comments. */
  draft: string | undefined;
  addDraft: (joined: Setup, yaml: string) => void;
  /** Whether discarding would lose a key or a column's rules. */
  intentChanged: boolean;
  discard: (intent: "kept" | "discarded") => void;
  run: () => void;
  /** Runs the last report's setup with this change, which joins the edited setup only if the run ends. */
  rerun: (change: Setup) => void;
  /** Applies a change that the last report's own counts answer. It reads nothing, and needs no source. */
  restate: (change: Pick<Setup, "compare" | "expected">) => void;
  /** The last report's setup with this change. */
  amended: (change: Setup) => Setup;
}

interface FinishedRun {
  setup: Setup;
  report: Report;
  typeChanges: TypeChange[];
  endedAt: number;
}

interface Outcomes {
  onReport: (typeChanges: TypeChange[]) => void;
  onProblems: () => void;
  /** A run was asked of a saved report whose source is not open. */
  onNoSource: () => void;
}

export function useAnalysis(dataset: OpenDataset, jobs: Jobs, outcomes: Outcomes): Analysis {
  const { saved } = dataset;
  const hasSource = dataset.openSource === undefined;
  const [setup, setSetup] = useState(dataset.setupFile?.setup ?? dataset.starting);
  const [last, setLast] = useState<FinishedRun | undefined>(
    saved && { setup: saved.setup, report: saved, typeChanges: [], endedAt: 0 },
  );
  const [question, setQuestion] = useState<Analysis["question"]>();
  const [draft, setDraft] = useState<string>();
  const queries = useQueryClient();
  const previewed = usePreview(dataset, setup.read, hasSource && !jobs.current);
  const preview = previewed.data ?? dataset.preview;
  const settled = merged(last?.setup ?? dataset.starting, besideReport(setup));
  const acceptedReport = useAccepted(last?.report, setup);

  const previewedAfterRun =
    last !== undefined &&
    previewed.dataUpdatedAt >= last.endedAt &&
    hashKey([setup.read]) === hashKey([settled.read]);

  function start(base: Setup, change: Setup, confirmed: boolean): void {
    if (!hasSource) {
      outcomes.onNoSource();
      return;
    }
    const wanted = merged(base, change);
    setQuestion(undefined);
    jobs.start({ title: "Running", failed: "The run did not finish" }, async (options) => {
      const plan = await call("dataset.plan", { setup: wanted }, options);
      options.signal.throwIfAborted();
      if (plan.problems.length > 0) {
        setSetup(wanted);
        outcomes.onProblems();
        return;
      }
      if (plan.asksFirst && !confirmed) {
        setQuestion({
          plan,
          confirm: () => start(base, change, true),
          dismiss: () => setQuestion(undefined),
        });
        return;
      }
      const report = await call("dataset.run", { setup: wanted }, options).finally(
        () => void queries.invalidateQueries({ queryKey: ENGINE_STATE, refetchType: "none" }),
      );
      options.signal.throwIfAborted();
      const sameFile = report.source.fingerprint === preview.source.fingerprint;
      const comparable = sameFile && !previewed.isPlaceholderData && wanted.read === setup.read;
      const changes = comparable ? typeChanges(preview, report) : [];

      setLast({ setup: wanted, report, typeChanges: changes, endedAt: Date.now() });
      setSetup((edited) => merged(edited, change));
      const told = new Set(last?.typeChanges.map(({ column }) => column));
      outcomes.onReport(changes.filter(({ column }) => !told.has(column)));
    });
  }

  return {
    setup,
    // The drift settings apply at once, with no new run.
    changed: hashKey([{ ...setup, drift: null }]) !== hashKey([{ ...settled, drift: null }]),
    preview,
    previewProblem: previewed.error?.message,
    previewPending: previewed.isPlaceholderData || previewed.isFetching,
    report: acceptedReport,
    isSaved: saved !== undefined && last?.report === saved,
    sourceChanged: previewedAfterRun && last.report.source.fingerprint !== preview.source.fingerprint,
    typeChanges: last?.typeChanges ?? [],
    job: jobs.current,
    question,
    change: (change) => setSetup((edited) => merged(edited, change)),
    replace: (loaded) => {
      setSetup(merged(loaded, {}));
      setDraft(undefined);
    },
    draft,
    addDraft: (joined, yaml) => {
      setSetup((edited) => merged(edited, joined));
      setDraft(yaml);
    },
    intentChanged: hashKey([setup.key, setup.columns]) !== hashKey([settled.key, settled.columns]),
    discard: (intent) =>
      setSetup(merged(settled, intent === "kept" ? { key: setup.key, columns: setup.columns } : {})),
    run: () => start(setup, {}, false),
    rerun: (change) => start(settled, change, false),
    restate: (change) => {
      if (!last) return;
      const report = restate(last.report, merged(last.report.setup, change));
      setLast({ ...last, setup: merged(last.setup, change), report });
      setSetup((edited) => merged(edited, change));
    },
    amended: (change) => merged(settled, change),
  };
}
