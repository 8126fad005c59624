import { setTimeout as sleep } from "node:timers/promises";
import { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { DEFAULT_SAMPLE } from "../../src-shared/sampling.ts";

const SAMPLED = { sample: DEFAULT_SAMPLE };
const PAGE_ROWS = 200;
const CANCEL_AFTER_MS = 300;

/** From Enter on Setup, with the default sample, to the report. */
export function timeSample(path: string): Promise<number> {
  return withDataset(path, (dataset) => secondsOf(() => dataset.run(SAMPLED)));
}

/** A page from the middle of the kept rows. */
export function timePage(path: string): Promise<number> {
  return withDataset(path, async (dataset) => {
    const { setup, source } = await dataset.run(SAMPLED);
    const view = await dataset.openRows({
      setup,
      fingerprint: source.fingerprint,
      selection: { type: "all" },
    });
    return secondsOf(() => dataset.page(view.id, Math.floor(view.total / 2), PAGE_ROWS));
  });
}

/** From Esc, in the middle of reading every row, until the run has stopped. */
export function timeCancel(path: string): Promise<number> {
  return withDataset(path, async (dataset) => {
    const controller = new AbortController();
    const outcome = dataset.run({}, { signal: controller.signal }).then(() => undefined, toErrorData);
    await sleep(CANCEL_AFTER_MS);
    controller.abort();
    const seconds = await secondsOf(() => outcome);
    if ((await outcome)?.code !== "cancelled") throw new Error("The run ended before it could be cancelled.");
    return seconds;
  });
}

// A new dataset each time, so that no run finds a cached report.
async function withDataset(path: string, work: (dataset: Dataset) => Promise<number>): Promise<number> {
  const dataset = await Dataset.open([path]);
  return work(dataset).finally(() => dataset.close());
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}
