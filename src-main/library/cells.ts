import { AssayError } from "../../src-shared/assay-error.ts";
import type { BlamedCell, CellsExported } from "../../src-shared/schema/cells.ts";
import type { RowsExported } from "../../src-shared/schema/rows.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import type { Dataset } from "../engine/dataset/dataset.ts";
import { runForCells } from "../engine/dataset/report-cells.ts";
import type { Options, Source } from "./options.ts";
import { onSource } from "./with-source.ts";

type WithValues = Omit<Options, "noValues">;

export interface CellsOptions extends WithValues {
  /** Adds the missing cells. */
  missing?: boolean;
}

export interface SaveCellsOptions extends CellsOptions {
  /** Lets the file replace one that exists. */
  replace?: boolean;
}

export interface SaveRowsOptions extends WithValues, Pick<SaveCellsOptions, "replace"> {
  /** That of a finding, of its evidence or of a check's result. Without one, every row is written. */
  selection?: Selection;
  /** Adds each row's file and place. */
  places?: boolean;
  /** Writes values as Assay read them, and not as they were written. */
  typed?: boolean;
}

/** Every cell that a finding or a failed check blames, in row and column order. */
export async function cells(
  source: Source,
  options: CellsOptions = {},
): Promise<CellsExported & { list: BlamedCell[] }> {
  const list: BlamedCell[] = [];
  return { ...(await sendCells(source, options, { onCells: (batch) => void list.push(...batch) })), list };
}

/** Streams those cells to a file, in the format that its extension names. A `.xlsx` file is the fix list. */
export function saveCells(
  source: Source,
  path: string,
  { replace = false, ...options }: SaveCellsOptions = {},
): Promise<CellsExported> {
  return sendCells(source, options, { path, replace });
}

/** Streams rows to a file, in the format that its extension names. */
export async function saveRows(
  source: Source,
  path: string,
  { replace = false, selection = { type: "all" }, places, typed, ...options }: SaveRowsOptions = {},
): Promise<RowsExported> {
  return onSource(source, withValues(options), async (dataset, setup, job) => {
    const { fingerprint } = (await dataset.preview(setup.read, job)).source;
    const request = { setup: { ...setup, sample: options.sample }, fingerprint, selection, allowRead: true };
    return dataset.exportRows(request, { path, replace }, { ...job, places, typed });
  });
}

async function sendCells(
  source: Source,
  { missing, ...options }: CellsOptions,
  to: Parameters<Dataset["exportCells"]>[1],
): Promise<CellsExported> {
  return onSource(source, withValues(options), async (dataset, setup, job) => {
    // A setup file that the app saved has a sample, which would leave cells out unasked.
    const { request, caveats } = await runForCells(
      dataset,
      { ...setup, sample: options.sample },
      missing,
      job,
    );
    const exported = await dataset.exportCells(request, to, job);
    return { ...exported, notes: [...caveats, ...exported.notes] };
  });
}

function withValues(options: Options): Options {
  if (!options.noValues) return options;
  throw new AssayError("bad-request", "Cells and rows are values, so they cannot be given with noValues.");
}
