import type { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import { FILE_INDEX } from "../../sql/stored-column.ts";
import type { FileRows } from "../format.ts";
import { keepFault, type OpenFile } from "./inspect-files.ts";

/** Where a joint load fails, it is tried in smaller runs, and then file by file. */
const RUN_LENGTHS = [1000, 25, 1];

/** The rows of one file, or of several that were loaded together. */
export interface Part {
  files: OpenFile[];
  rows: FileRows;
  /** SQL for a row's FILE_INDEX. */
  fileIndex: string;
}

/** Loads files in order. `rowsWanted` is asked before each, and is infinite for a whole read. */
export async function* loadParts(
  job: Job,
  files: OpenFile[],
  rowsWanted: () => number,
  lengths: number[] = rowsWanted() === Infinity ? RUN_LENGTHS : [1],
): AsyncGenerator<Part | { file: OpenFile; fault: AssayError }> {
  for (const run of runsOfOneKind(files, lengths[0] ?? 1)) {
    const [first] = run;
    if (run.length === 1) {
      const rows = await first.table
        .rows(job, rowsWanted() === Infinity ? undefined : rowsWanted())
        .catch(keepFault);
      yield rows instanceof Error
        ? { file: first, fault: rows }
        : { files: run, rows, fileIndex: String(first.index) };
      continue;
    }
    const rows = await first.table.joint?.load(
      job,
      run.flatMap(({ table }) => table.joint ?? []),
    );
    const fileIndex = `('[${run.map(({ index }) => index).join(", ")}]'::INTEGER[])[${FILE_INDEX} + 1]`;
    if (rows) yield { files: run, rows, fileIndex };
    else
      yield* loadParts(
        job,
        run,
        rowsWanted,
        lengths.filter((length) => length < run.length),
      );
  }
}

function runsOfOneKind(files: OpenFile[], longest: number): [OpenFile, ...OpenFile[]][] {
  const runs: [OpenFile, ...OpenFile[]][] = [];
  for (const file of files) {
    const [run, kind] = [runs.at(-1), file.table.joint?.kind];
    if (run && run.length < longest && kind !== undefined && kind === run[0].table.joint?.kind)
      run.push(file);
    else runs.push([file]);
  }
  return runs;
}
