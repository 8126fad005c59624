import type { Command } from "commander";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { planDocument } from "../../../src-shared/export/plan-document.ts";
import { addSourceOptions, type SourceFlags } from "../options/source-flags.ts";
import { addTimeOptions } from "../options/time-flags.ts";
import { formatOption, resultFormat, writeResult, type ResultFlags } from "../result-output.ts";
import { withDataset } from "../with-dataset.ts";

const EXAMPLES = `
Examples:
  assay plan trips/
  assay plan trips/ --setup trips.assay.yml --format json`;

export function definePlan(program: Command, signal: AbortSignal): void {
  const command = program
    .command("plan")
    .description("Show what a run would read, without running it")
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES);
  addTimeOptions(addSourceOptions(command)).action(
    (locations: string[], flags: SourceFlags & ResultFlags) => {
      const format = resultFormat(flags);
      return withDataset(locations, flags, signal, async ({ dataset, setup, job, target, stopProgress }) => {
        const plan = await dataset.plan(setup, job);
        stopProgress();
        if (plan.problems.length > 0) {
          throw new AssayError("bad-setup", plan.problems.map(({ message }) => message).join(" "));
        }
        await writeResult(plan, () => planDocument(plan), format, target);
      });
    },
  );
}
