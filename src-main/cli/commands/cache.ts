import { Argument, type Command } from "commander";
import { formatOption, resultFormat, type ResultFlags } from "../options/result-flags.ts";
import { writeResult } from "../result-output.ts";

const EXAMPLES = `
Examples:
  assay cache
  assay cache clear
  assay cache clear s3://lake/trips/`;

export function defineCache(program: Command): void {
  program
    .command("cache")
    .description("List or clear the local copies of remote data")
    .addArgument(new Argument("[action]").choices(["list", "clear"]).default("list"))
    .argument("[location]", "only the copies whose location starts with this")
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (action: "list" | "clear", location: string | undefined, flags: ResultFlags) => {
      const { manageCopies } = await import("../../engine/sources/remote/manage-copies.ts");
      const { cacheDocument } = await import("../../../src-shared/export/cache-document.ts");
      const listing = await manageCopies(action, location);
      await writeResult(listing, () => cacheDocument(listing), resultFormat(flags), undefined);
    });
}
