import type { Command } from "commander";
import { reportDocument } from "../../../src-shared/export/report/report-document.ts";
import { formatOption, resultFormat, valuesOption, type ResultFlags } from "../options/result-flags.ts";
import { toShare, writeResult } from "../result-output.ts";
import { checkedTarget } from "../with-dataset.ts";

const EXAMPLES = `
Examples:
  assay export orders.assay.json
  assay export orders.assay.json --out orders.html`;

export function defineExport(program: Command): void {
  program
    .command("export")
    .description("Show a saved report, or write it in another format")
    .argument("<report>", "a report saved as JSON")
    .option("--out <file>", "write to a file, in the format that its extension names")
    .option("--force", "let --out replace a file")
    .addOption(formatOption())
    .addOption(valuesOption())
    .addHelpText("after", EXAMPLES)
    .action(async (path: string, flags: ResultFlags & { force?: boolean }) => {
      const format = resultFormat(flags);
      const { loadReport, sourcePaths } = await import("../../engine/store/report-file.ts");
      const report = await toShare(await loadReport(path), flags);
      const target = await checkedTarget(flags, [path, ...sourcePaths(report)]);
      await writeResult(report, () => reportDocument(report), format, target);
    });
}
