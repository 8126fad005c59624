import { Option, type Command } from "commander";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { ROW_EXTENSIONS, rowFormatOf } from "../../../src-shared/export/row-format.ts";

import type { RowFormat, RowsExported, RowsRequest } from "../../../src-shared/schema/rows.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import { countOption, findRows, segmentOption, type ReportRowFlags } from "../find-rows.ts";
import { sampleOptions } from "../options/sample-flags.ts";
import { addSourceOptions, type SourceFlags } from "../options/source-flags.ts";
import { addTimeOptions } from "../options/time-flags.ts";
import { rowsOutput, tell } from "../terminal/streams.ts";
import { withDataset, type OpenedSource } from "../with-dataset.ts";

type Flags = SourceFlags & ReportRowFlags & { check?: string; format?: RowFormat; places?: boolean };

const EXAMPLES = `
Examples:
  assay rows orders.csv --finding duplicate-rows
  assay rows orders.csv --finding mixed-spellings:region --out spellings.parquet
  assay rows orders.csv --setup orders.assay.yml --check has_email`;

export function defineRows(program: Command, signal: AbortSignal): void {
  const command = program
    .command("rows")
    .description("Write every row behind a finding, or that fails a check");
  for (const option of subjectOptions()) command.addOption(option);
  command
    .addOption(segmentOption())
    .addOption(countOption())
    .option("--places", "add each row's file, and its line or its row of the sheet")
    .addOption(
      new Option("--format <format>", "for standard output; csv unless given").choices(
        Object.keys(ROW_EXTENSIONS),
      ),
    )
    .addHelpText("after", EXAMPLES);
  addTimeOptions(addSourceOptions(command)).action((locations: string[], flags: Flags) => {
    if ((flags.finding ?? flags.check ?? flags.segment ?? flags.count) === undefined)
      throw new AssayError("bad-request", "Say which rows, with --finding <id> or --check <name>.");
    assertFormat(flags);
    return withDataset(locations, flags, signal, async (opened) => {
      const { dataset, job, target, stopProgress } = opened;
      const { request, caveat } = await wantedRows(opened, flags);
      const to = target ?? { stream: rowsOutput(stopProgress), format: flags.format };
      const exported = await dataset.exportRows({ ...request, allowRead: true }, to, {
        ...job,
        places: flags.places,
      });
      stopProgress();
      if (target) tell(`Wrote ${counted(exported.rows, "row")} to ${target.path}.`);
      if (caveat) tell(caveat);
      tellGuarded(exported);
    });
  });
}

export function subjectOptions(): Option[] {
  return [
    new Option("--finding <id>", "an id from the report, or a kind that only one finding has"),
    new Option("--check <name>", "a check of the setup; it reads every row").conflicts([
      "finding",
      "columns",
      ...sampleOptions().map((option) => option.attributeName()),
    ]),
  ];
}

export async function wantedRows(
  opened: OpenedSource,
  { check, ...flags }: Flags,
): Promise<{ request: RowsRequest; caveat?: string }> {
  if (check !== undefined) {
    const { findCheckRows } = await import("../find-check-rows.ts");
    return { request: await findCheckRows(opened, check) };
  }
  const report = await opened.dataset.run(opened.setup, opened.job);
  const selection = findRows(report, flags);
  const request = { setup: report.setup, fingerprint: report.source.fingerprint, selection };
  if (report.run.precision !== "sampled") return { request };
  return { request, caveat: `These rows come from a ${measuredOn(report)}; there may be more.` };
}

function assertFormat({ out, format }: Flags): void {
  if (out !== undefined && out !== "-") {
    const named = rowFormatOf(out);
    if (format === undefined || format === named) return;
    throw new AssayError("bad-request", `The name of --out sets the format. End it in .${format}.`);
  }
  if (process.stdout.isTTY && (format === "parquet" || format === "arrow")) {
    throw new AssayError("bad-request", `A terminal cannot show ${format}. Add --out rows.${format}.`);
  }
}

export function tellGuarded(
  { guardedCells }: RowsExported,
  exact: string = "JSON Lines, Parquet and Arrow keep",
): void {
  if (guardedCells === 0) return;
  tell(
    `Guarded ${counted(guardedCells, "cell")} with a leading apostrophe, so that no spreadsheet runs a formula. ` +
      `${exact} every value as it is.`,
  );
}
