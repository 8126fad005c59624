import { Option, type Command } from "commander";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { ROW_EXTENSIONS, rowFormatOf } from "../../../src-shared/export/row-format.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import type { RowFormat, RowsExported } from "../../../src-shared/schema/rows.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import { findFinding } from "../find-finding.ts";
import { addSourceOptions, type SourceFlags } from "../options/source-flags.ts";
import { rowsOutput, tell } from "../terminal/streams.ts";
import { withDataset } from "../with-dataset.ts";

type Flags = SourceFlags & { finding: string; format?: RowFormat };

const EXAMPLES = `
Examples:
  assay rows orders.csv --finding duplicate-rows
  assay rows orders.csv --finding mixed-spellings:region --out spellings.parquet`;

export function defineRows(program: Command, signal: AbortSignal): void {
  const command = program
    .command("rows")
    .description("Write every row behind a finding")
    .requiredOption("--finding <id>", "an id from the report, or a kind that only one finding has")
    .addOption(
      new Option("--format <format>", "for standard output; csv unless given").choices(
        Object.keys(ROW_EXTENSIONS),
      ),
    )
    .addHelpText("after", EXAMPLES);
  addSourceOptions(command).action((locations: string[], flags: Flags) => {
    checkFormat(flags);
    return withDataset(locations, flags, signal, async ({ dataset, setup, job, target, stopProgress }) => {
      const report = await dataset.run(setup, job);
      const { selection } = findFinding(report, flags.finding);
      const request = {
        setup: report.setup,
        fingerprint: report.source.fingerprint,
        selection,
        allowRead: true,
      };
      const to = target ?? { stream: rowsOutput(stopProgress), format: flags.format };
      const exported = await dataset.exportRows(request, to, job);
      stopProgress();
      if (target) tell(`Wrote ${counted(exported.rows, "row")} to ${target.path}.`);
      tellCaveats(report, exported);
    });
  });
}

function checkFormat({ out, format }: Flags): void {
  if (out !== undefined && out !== "-") {
    const named = rowFormatOf(out);
    if (format === undefined || format === named) return;
    throw new AssayError("bad-request", `The name of --out sets the format. End it in .${format}.`);
  }
  if (process.stdout.isTTY && (format === "parquet" || format === "arrow")) {
    throw new AssayError("bad-request", `A terminal cannot show ${format}. Add --out rows.${format}.`);
  }
}

function tellCaveats(report: Report, { guardedCells }: RowsExported): void {
  if (report.run.precision === "sampled")
    tell(`These rows come from a ${measuredOn(report)}; there may be more.`);
  if (guardedCells === 0) return;
  tell(
    `Guarded ${counted(guardedCells, "cell")} with a leading apostrophe, so that no spreadsheet runs a formula. ` +
      "JSON Lines, Parquet and Arrow keep every value as it is.",
  );
}
