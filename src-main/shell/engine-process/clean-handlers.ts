import type { CleanMethod } from "../../../src-shared/ipc/clean-contract.ts";
import type { Cleaner } from "../../engine/dataset/cleaner.ts";
import { suggestRecipe } from "../../engine/dataset/suggest-recipe.ts";
import type { JobOptions } from "../../engine/db/job.ts";
import type { Handlers } from "../handlers.ts";
import type { CurrentDataset } from "./current-dataset.ts";

export function cleanHandlers(current: CurrentDataset): Handlers<CleanMethod> {
  const cleaner = async (job: JobOptions): Promise<Cleaner> => (await current.get(job)).cleaner();

  return {
    "clean.fixes": async ({ setup, finding }, job) => (await cleaner(job)).fixes(setup, finding, job),
    "clean.suggest": async ({ setup }, job) => suggestRecipe(await current.get(job), setup, job),
    "clean.summary": async ({ setup }, job) => (await cleaner(job)).summary(setup, job),
    "clean.changes": async ({ setup, ...request }, job) => (await cleaner(job)).changes(setup, request, job),
    async "clean.report"({ setup }, job) {
      const cleaned = await (await current.get(job)).cleaned(setup, job);
      return cleaned.dataset.run(cleaned.setup, job);
    },
    "clean.write": async ({ setup, ...to }, job) => (await cleaner(job)).write(setup, to, job),
  };
}
