import type { Comparison } from "../../src-shared/schema/comparison.ts";
import type { Result } from "../../src-shared/schema/result.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { withoutValues } from "../../src-shared/without-values/without-values.ts";
import type { JobOptions } from "../engine/db/job.ts";
import { Dataset } from "../engine/session/dataset.ts";
import type { Options, Source } from "./options.ts";
import { originOf } from "./origin-of.ts";
import { setupOf } from "./setup-of.ts";

/** Each call has a database of its own, so calls cannot disturb one another, and nothing outlives one. */
export async function withSource<Kind extends Exclude<Result, Comparison>>(
  source: Source,
  options: Options,
  work: (dataset: Dataset, setup: Setup, job: JobOptions) => Promise<Kind>,
): Promise<Kind> {
  const { name, noValues, memoryLimit, localCopyLimit, signal, onProgress } = options;
  const setup = await setupOf(options);
  const job = { signal, onProgress };
  const dataset = await Dataset.open(
    originOf(source, name),
    { keep: "loaded", read: setup.read, memoryLimit, localCopyLimit },
    job,
  );
  const found = await work(dataset, setup, job).finally(() => dataset.close());
  const result = name === undefined ? found : { ...found, source: { ...found.source, name } };
  return noValues ? withoutValues(result) : result;
}
