import { AssayError } from "../../src-shared/assay-error.ts";
import type { CleanedCopy, Fix } from "../../src-shared/schema/cleaning.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import type { Options, Source } from "./options.ts";
import { onSource } from "./with-source.ts";

export interface CleanOptions extends Omit<Options, "noValues"> {
  /** The copy's path. Its extension names the format. */
  out: string;
  log?: string;
  rejects?: string;
  /** Lets the files replace ones that exist. A source is never replaced. */
  force?: boolean;
}

/** Writes the copy that the recipe under `clean` gives. */
export async function clean(
  source: Source,
  { out, log, rejects, force = false, ...options }: CleanOptions,
): Promise<CleanedCopy> {
  if (typeof out !== "string") throw new AssayError("bad-request", "Give the copy's path as the option out.");
  const sources = options.setup === undefined ? [] : [options.setup];
  return onSource(source, options, async (dataset, setup, job) =>
    (await dataset.cleaner()).write(setup, { path: out, log, rejects, replace: force, sources }, job),
  );
}

/** Drafts a recipe. `setup` has the safe steps, and `yaml` the others too, commented out. */
export async function suggestRecipe(
  source: Source,
  options: Omit<Options, "noValues"> = {},
): Promise<{ fixes: Fix[]; setup: Setup; yaml: string }> {
  return onSource(source, options, (await import("../engine/dataset/suggest-recipe.ts")).suggestRecipe);
}
