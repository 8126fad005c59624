import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import { formatBytes } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import { TEMPORARY_VARIABLE } from "../../store/write-failure.ts";
import type { FileTable } from "../format.ts";
import { inspectFiles, type OpenFile } from "../many-files/inspect-files.ts";
import { readInPlace, scannedRows, type FileSet } from "../many-files/read-files.ts";
import { scanFiles } from "../many-files/scan-files.ts";
import { damaged } from "../source-errors.ts";
import type { Limit, ReadRequest, SourceRows } from "../source.ts";
import { FetchMeter } from "./fetch-meter.ts";
import { freeBytes, type Holdings } from "./holdings.ts";
import type { RemoteObject } from "./list-objects.ts";
import type { StandIn } from "./stand-ins.ts";

export function standInOf({ file }: OpenFile): StandIn {
  return file as StandIn;
}

export function atPath(open: OpenFile, path: string | undefined): OpenFile {
  return { ...open, file: { ...open.file, path: path ?? open.file.path } };
}

/** Reads the objects from the local copy, fetching what it lacks, or else streams them through scratch space. */
export async function readObjects(
  job: Job,
  holdings: Holdings,
  set: FileSet,
  request: ReadRequest,
  options: ReadOptions,
): Promise<SourceRows> {
  const objects = set.chosen.map((open) => standInOf(open).object);
  await holdings.lease(objects);
  const { noCopy, scratchBytes, objects: missing } = holdings.plan(objects);
  if (noCopy === null) await holdings.copy(job, objects);
  else if (scratchBytes > freeBytes(job.database.scratchFolder)) {
    throw new AssayError(
      "write-failed",
      `The disk is too full: this read needs ${formatBytes(scratchBytes)} of scratch space. Free some, or point ${TEMPORARY_VARIABLE} at another disk.`,
    );
  }
  holdings.released = false;
  job.startStage("Reading", true);
  const window = new ScratchWindow(job, holdings, objects);
  try {
    if (set.loads) {
      const chosen = set.chosen.map((open) => ({ ...open, table: onDemand(open, window, options) }));
      return await readInPlace(job, { ...set, chosen }, request);
    }
    if (noCopy !== null && missing > 0) return await streamScans(job, set, request, window);
    const chosen = set.chosen.map((open) => atPath(open, holdings.find(standInOf(open).object)?.path));
    return withLimits(await readInPlace(job, { ...set, chosen }, request), await verifyFetched(job, chosen));
  } finally {
    await window.clear();
  }
}

/** Opening saw only the footers of these Parquet objects. Throws if a page fails its checksum. */
async function verifyFetched(job: Job, fetched: OpenFile[]): Promise<Limit[]> {
  const { verifyPages } = await import("../parquet/page-checksums.ts");
  const unseen = fetched.filter((open) => open.table.read.format === "parquet" && !standInOf(open).whole);
  return verifyPages(job, unseen.map(standInOf));
}

function withLimits(rows: SourceRows, limits: Limit[]): SourceRows {
  return { ...rows, structure: { ...rows.structure, limits: [...rows.structure.limits, ...limits] } };
}

/** Holds one batch of objects at a time, for a reader that takes them in order. */
class ScratchWindow {
  private readonly paths = new Map<string, string>();
  private readonly batches: RemoteObject[][];
  private readonly meter: FetchMeter;

  constructor(
    private readonly job: Job,
    private readonly holdings: Holdings,
    objects: RemoteObject[],
  ) {
    const missing = objects.filter((object) => !holdings.find(object));
    this.batches = holdings.batches(missing);
    this.meter = new FetchMeter(job, "Reading from the source", missing);
  }

  /** Undefined when getting it would end the batch in hand. */
  atHand(object: RemoteObject): string | undefined {
    return this.paths.get(object.id) ?? this.holdings.find(object)?.path;
  }

  async get(object: RemoteObject): Promise<string | undefined> {
    if (this.atHand(object) === undefined) {
      await this.clear();
      const batch = this.batches.find((objects) => objects.includes(object)) ?? [object];
      await this.holdings.fetch(this.job, batch, this.meter, ({ id }, write) => {
        const path = this.holdings.newScratchFile();
        this.paths.set(id, path);
        return write(path);
      });
    }
    return this.atHand(object);
  }

  async clear(): Promise<void> {
    await Promise.all([...this.paths.values()].map((path) => rm(path, { force: true })));
    this.paths.clear();
  }
}

/** The whole object is inspected afresh, so that it reads exactly as it would on disk. */
function onDemand(open: OpenFile, window: ScratchWindow, options: ReadOptions): FileTable {
  const { object, whole, path: inspected } = standInOf(open);
  return {
    ...open.table,
    // It would load the stand-in.
    joint: undefined,
    async rows(job, limit) {
      const { file } = atPath(open, await window.get(object));
      const isCurrent = whole && existsSync(inspected);
      const [table = open.table] = isCurrent ? [] : await inspectFiles(job, [file], options);
      if (table instanceof Error) throw table;
      open.table = { ...open.table, read: table.read };
      const rows = await table.rows(job, limit);
      if (rows.loaded) return rows;
      return { ...rows, relation: (await job.store("rows", `FROM ${rows.relation}`)).table, loaded: true };
    },
  };
}

/** One pass: each batch's rows go into the database before the next batch is fetched. */
async function streamScans(
  job: Job,
  set: FileSet,
  { limit = Infinity, onlyFirst }: ReadRequest,
  window: ScratchWindow,
): Promise<SourceRows> {
  const { table } = await job.store("rows", `FROM ${scanFiles(set.chosen, set.columns, 0).relation}`);
  let batch: OpenFile[] = [];
  let [stored, seen] = [0, 0];
  const limits: Limit[] = [];

  async function store(): Promise<void> {
    if (batch.length === 0) return;
    limits.push(...(await verifyFetched(job, batch)));
    const { relation } = scanFiles(batch, set.columns, limit - stored);
    const rows = `SELECT * REPLACE (${ROW_NUMBER} + ${stored} AS ${ROW_NUMBER}) FROM ${relation}`;
    const statement = onlyFirst
      ? `CREATE OR REPLACE TABLE ${table} AS FROM (FROM ${table} UNION ALL ${rows}) ORDER BY ${onlyFirst.by} LIMIT ${onlyFirst.rows}`
      : `INSERT INTO ${table} ${rows}`;
    await job.run(statement).catch((error: unknown) => {
      const name = batch[0]?.file.name ?? "";
      throw damaged(batch.length > 1 ? `${name}, or an object soon after it,` : name, "Parquet", error);
    });
    [batch, stored] = [[], seen];
  }

  for (const open of set.chosen) {
    if (seen >= limit) break;
    const { object } = standInOf(open);
    if (window.atHand(object) === undefined) await store();
    batch.push(atPath(open, await window.get(object)));
    seen += open.table.rowCount ?? 0;
  }
  await store();
  return withLimits({ ...scannedRows(set, limit), relation: table, loaded: true }, limits);
}
