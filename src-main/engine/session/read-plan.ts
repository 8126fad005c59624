import { DEFAULT_SAMPLE, fullSample } from "../../../src-shared/sampling.ts";
import type { FetchPlan } from "../../../src-shared/schema/fetch-plan.ts";
import type { ReadPass, ReadPlan, SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Precision } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { counted, formatBytes, formatCount } from "../../../src-shared/wording/numbers.ts";
import type { WholeFetchNeeded } from "../sources/remote/whole-fetch.ts";
import type { Source } from "../sources/source.ts";
import { fetchSummary, streams, withFetch } from "./fetch-summary.ts";
import type { ReadSteps } from "./read-steps.ts";
import { rowsToExpect } from "./rows-to-expect.ts";
import { activeFilters } from "./scope.ts";

// Rough rates for a laptop; they only size the wait that the app announces.
const TEXT_BYTES_PER_SECOND = 120e6;
const CELLS_PER_SECOND = 35e6;
const FETCHED_BYTES_PER_SECOND = 20e6;

export interface Planning {
  source: Source;
  setup: Setup;
  steps: ReadSteps;
  problems: SetupProblem[];
  /** The rows in scope, where footers or an earlier read gave them. */
  rowsInScope: number | undefined;
  cachedReport: { precision: Precision } | undefined;
  keptRows: { count: number; precision: Precision } | undefined;
}

export function planRead(planning: Planning): ReadPlan {
  const { source, setup, steps, problems, rowsInScope, cachedReport, keptRows } = planning;
  const columns = setup.scope?.columns?.length ?? source.columns.length;
  const { likely: estimatedRows, most } = rowsToExpect(source, setup, steps, rowsInScope);
  const plan = (
    action: ReadPlan["action"],
    precision: Precision,
    summary: string,
    passes: ReadPass[] = [],
    measuredRows: number = 0,
    fetch?: FetchPlan,
  ): ReadPlan => ({
    ...{ format: "assay-plan", version: 1, action, summary, precision, estimatedRows, problems },
    passes: withFetch(fetch, passes),
    ...(fetch && { fetch }),
    asksFirst: action === "every-row" && most > DEFAULT_SAMPLE.rows,
    estimatedSeconds:
      (measuredRows * columns) / CELLS_PER_SECOND +
      (fetch?.bytes ?? 0) / FETCHED_BYTES_PER_SECOND +
      (source.loads ? (passes[0]?.bytes ?? 0) / TEXT_BYTES_PER_SECOND : 0),
  });

  if (cachedReport)
    return plan("cached-report", cachedReport.precision, "Nothing: this report is already in hand.");
  if (setup.values === "metadata") {
    return plan(
      "footers",
      "metadata",
      `No values: only the ${steps.fileCount === 1 ? "footer of 1 file" : `footers of ${counted(steps.fileCount, "file")}`}.`,
    );
  }
  if (keptRows) {
    const summary = `Nothing: ${counted(keptRows.count, "row")} already kept.`;
    return plan("kept-rows", keptRows.precision, summary, [], keptRows.count);
  }
  const whole =
    steps.sample.method === "all" || (rowsInScope !== undefined && rowsInScope <= steps.sample.rows);
  const fetch = source.remote?.plan(steps.files);
  const passes = readPasses(planning, whole, columns, source.loads || streams(fetch));
  const passesOver = (what: string): string => summarise(planning, whole, passes, what);
  const summary = fetch
    ? fetchSummary(fetch, steps, passesOver)
    : passesOver(`${counted(steps.fileCount, "file")} (${formatBytes(steps.bytes)})`);
  return whole
    ? plan("every-row", "exact", summary, passes, estimatedRows, fetch)
    : plan("sample", "sampled", summary, passes, Math.min(estimatedRows, steps.sample.rows), fetch);
}

/** All that can be said of a run on objects that cannot be opened without fetching them. */
export function planUnopened({ summary, bytes }: WholeFetchNeeded, setup: Setup): ReadPlan {
  const whole = fullSample(setup.sample).method === "all";
  return {
    ...{ format: "assay-plan", version: 1, action: whole ? "every-row" : "sample" },
    summary: `${summary} A run does that first.`,
    ...{ precision: whole ? "exact" : "sampled", passes: [], asksFirst: true, problems: [] },
    estimatedRows: null,
    estimatedSeconds: bytes / FETCHED_BYTES_PER_SECOND + bytes / TEXT_BYTES_PER_SECOND,
  };
}

function readPasses(
  { source, setup, steps }: Planning,
  whole: boolean,
  columns: number,
  loads: boolean,
): ReadPass[] {
  const { sample, limit } = steps;
  const pass = (purpose: string, reason: string, share: number = 1): ReadPass => ({
    purpose,
    reason,
    files: steps.fileCount,
    bytes: Math.round(steps.bytes * share),
  });
  const columnShare = (count: number): number => (loads ? 1 : Math.min(1, count / source.columns.length));
  const head =
    limit === undefined ? "" : ` It stops after ${counted(limit, "row")}, so it may read far less.`;
  const last = whole
    ? pass("Read every row", `Exact figures need every row.${head}`, steps.copies ? 1 : columnShare(columns))
    : sample.method === "first"
      ? pass("Read the first rows", `The sample is the start of the table.${head}`, columnShare(columns))
      : pass(
          "Draw the sample",
          `Any row may be drawn, so the pass goes over all of them.${head}`,
          columnShare(columns),
        );
  if (loads) return [last];
  if (whole && !steps.copies) {
    const reason =
      "The rows are not kept, so they are compared in the files. Rows that look equal take one more pass to confirm.";
    return [
      {
        ...last,
        purpose: "Measure each column",
        reason: "After a look at the first rows, each column is read once, by itself.",
      },
      pass("Compare rows", reason, columnShare(columns)),
    ];
  }
  const filters = new Set(activeFilters(setup).map(({ column }) => column)).size;
  const sampling = sample.method !== "all";
  return [
    ...(sampling && filters > 0
      ? [pass("Count the filtered rows", "Only the filter's columns are read.", columnShare(filters))]
      : []),
    ...(!whole && sample.method === "equal-per-value"
      ? [pass("Choose rows for each value", `Only ${sample.column ?? "its column"} is read.`, columnShare(1))]
      : []),
    last,
  ];
}

function summarise(
  { steps, rowsInScope }: Planning,
  whole: boolean,
  passes: ReadPass[],
  over: string,
): string {
  const many = passes.length === 1 ? "One" : String(passes.length);
  const noun = passes.length === 1 ? "pass" : "passes";
  const total = rowsInScope === undefined ? "" : ` of ${formatCount(rowsInScope)}`;
  if (whole)
    return `${many} ${noun} over ${over}, for ${rowsInScope === undefined || rowsInScope < 2 ? "every row" : `all ${counted(rowsInScope, "row")}`}.`;
  if (steps.sample.method === "first")
    return `${many} ${noun} over the start of ${over}, for the first ${counted(steps.sample.rows, "row")}${total}.`;
  const upTo = rowsInScope === undefined ? "up to " : "";
  return `${many} sampling ${noun} over ${over}, for ${upTo}${counted(steps.sample.rows, "row")}${total}.`;
}
