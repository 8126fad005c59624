import { fullSample, type FullSample } from "../../../src-shared/sampling.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { grainColumn, grainWindow, timeSource } from "../../../src-shared/segments/time-setup.ts";
import { hasZone } from "../segments/time-sql.ts";
import type { Source } from "../sources/source.ts";
import { streams } from "./fetch-summary.ts";
import { fixedBytes } from "./row-size.ts";
import { activeFilters, filesInScope } from "./scope.ts";

// Text in a columnar file is several times larger in memory.
const EXPANSION = 4;
const MANY_FILES = 50;
const MANY_FILES_COPY_BYTES = 256 * 1024 ** 2;

/** How a setup's rows are got from the source. The plan describes these steps and the read follows them. */
export interface ReadSteps {
  files: number[] | undefined;
  fileCount: number;
  bytes: number;
  /** The rows in scope, where footers give them and no filter applies. */
  knownRows: number | null;
  /** Its method is "all" when the table is known to be no larger. */
  sample: FullSample;
  /** The read stops after this many rows of the source. */
  limit: number | undefined;
  /** Whether rows that a query could read in place are copied into the database. */
  copies: boolean;
  /** Whether drawing a sample has every row in hand, so that counting the segments reads nothing more. */
  countsWhileSampling: boolean;
}

export function readSteps(source: Source, setup: Setup, copyBudget: number): ReadSteps {
  const files = filesInScope(setup, source.description);
  const inScope =
    files?.flatMap((index) => source.description.files[index] ?? []) ?? source.description.files;
  const bytes = inScope.reduce((sum, file) => sum + file.bytes, 0);
  const stated = inScope.every((file) => file.rows !== null)
    ? inScope.reduce((sum, file) => sum + (file.rows ?? 0), 0)
    : null;
  const range = setup.scope?.rows;
  const inRange =
    stated !== null && range ? Math.max(0, Math.min(stated, range.to) - range.from + 1) : stated;
  const filtered = activeFilters(setup).length > 0;

  const asked = fullSample(setup.sample);
  const sample: FullSample = inRange !== null && inRange <= asked.rows ? { ...asked, method: "all" } : asked;
  // One row more than the sample shows whether the table goes on.
  const head = sample.method === "first" && !filtered ? (range?.from ?? 1) + sample.rows : Infinity;
  const limit = Math.min(head, range?.to ?? Infinity);
  // Read in place, every column would open every file again.
  const budget = inScope.length >= MANY_FILES ? Math.max(copyBudget, MANY_FILES_COPY_BYTES) : copyBudget;
  const fits = inRange !== null && Math.max(fixedBytes(source.columns, inRange), bytes * EXPANSION) <= budget;
  return {
    files,
    fileCount: inScope.length,
    bytes,
    knownRows: filtered ? null : inRange,
    sample,
    limit: Number.isFinite(limit) ? limit : undefined,
    copies:
      sample.method !== "all" ||
      filtered ||
      (fits && !setup.scope?.columns) ||
      hasCostlyWindows(source, setup),
    countsWhileSampling: (source.loads || streams(source.remote?.plan(files))) && head === Infinity,
  };
}

/** Read in place, each column would parse the grain's text, or convert its zone, all over again. */
function hasCostlyWindows(source: Source, setup: Setup): boolean {
  const column = source.columns.find(({ name }) => name === grainColumn(setup.grain));
  if (column === undefined || grainWindow(setup.grain) === undefined) return false;
  const { format, zone } = timeSource(setup, column.name);
  return format !== undefined || (zone !== undefined && hasZone(column.type));
}
