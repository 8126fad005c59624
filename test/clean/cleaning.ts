import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { CopyTargets } from "../../src-main/engine/clean/copy/write-copy.ts";
import type { Step } from "../../src-shared/schema/clean-steps.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import type { Workbench } from "../engine/workbench.ts";

let copies = 0;

/** Cleans a file into a new one, which is a .csv unless `to.path` names another. */
export async function cleanFile(
  bench: Workbench,
  source: string,
  recipe: Step[] | Setup,
  to: Partial<CopyTargets> = {},
) {
  const setup = Array.isArray(recipe) ? { clean: recipe } : recipe;
  const dataset = await bench.open(source, { read: setup.read });
  const within = (name: string | undefined) => name && join(bench.folder, name);
  const path = join(bench.folder, to.path ?? `copy${++copies}.csv`);
  const targets = { replace: true, ...to, path, log: within(to.log), rejects: within(to.rejects) };
  const copy = await (await dataset.cleaner()).write(setup, targets);
  return { copy, path, dataset, text: readFileSync(path, "utf8") };
}

export function jsonLines(bench: Workbench, name: string) {
  const lines = readFileSync(join(bench.folder, name), "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
