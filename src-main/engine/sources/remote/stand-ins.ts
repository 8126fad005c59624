import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { ReadOptions } from "../../../../src-shared/schema/read-options.ts";
import type { Job } from "../../db/job.ts";
import { explainWriteFailure } from "../../store/write-failure.ts";
import type { FoundFile } from "../locations/found-files.ts";
import { chooseFiles } from "../many-files/inspect-files.ts";
import { RemoteFault } from "../source-errors.ts";
import { FetchMeter } from "./fetch-meter.ts";
import type { Holdings } from "./holdings.ts";
import type { RemoteObject } from "./list-objects.ts";
import { totalBytes } from "./local-copies.ts";
import { isWebPage, objectStart } from "./object-start.ts";
import { readRange, severalAtOnce, type Patience } from "./transfer.ts";
import { UNASKED_BYTES, WholeFetchNeeded } from "./whole-fetch.ts";

const STARTS_AT_ONCE = 16;

/** An object as a file to inspect. Unless it is `whole`, the file holds only its footer or first records. */
export interface StandIn extends FoundFile {
  object: RemoteObject;
  whole: boolean;
}

/** As much of each object as opening needs. What comes whole goes to the local copy, so that it comes only once. */
export async function standIns(
  job: Job,
  holdings: Holdings,
  objects: RemoteObject[],
  options: ReadOptions,
  agreedBytes: number,
): Promise<StandIn[]> {
  await holdings.lease(objects);
  // Without a size and a version, no two ranges are known to belong together.
  const unranged = objects.filter(
    (object) => (object.bytes === null || object.version === null) && !holdings.find(object),
  );
  const allowance = Math.max(UNASKED_BYTES, agreedBytes);
  const assertAllowed = (whole: RemoteObject[], arrived: number = 0): void => {
    const stated = totalBytes(whole);
    if (Math.max(stated, arrived) <= allowance) return;
    const names = whole.map(({ name }) => name);
    throw new WholeFetchNeeded(
      names,
      Math.max(stated, allowance),
      whole.some(({ bytes }) => bytes === null),
    );
  };
  assertAllowed(unranged);
  await fetchLoose(job, holdings, unranged, (bytes) => assertAllowed(unranged, bytes));
  const files = objects.map((object) => describeObject(holdings, object));
  const chosen = chooseFiles(files, options.format);
  const wanted = chosen.map(({ object }) => object);
  const keeps = holdings.whyNoCopy(totalBytes(chosen), holdings.plan(wanted).bytes) === null;

  const meter = new FetchMeter(job, "Reading footers and first lines", wanted, false);
  await severalAtOnce(chosen, STARTS_AT_ONCE, holdings.patience(job), async (file, patience) => {
    const start = await readStart(holdings, file, options, patience, meter);
    meter.finishOne();
    if (start === null) return;
    if (file.named && isWebPage(start)) throw webPage(holdings, file.object);
    file.path = holdings.newScratchFile();
    await save(file.path, start);
  });

  const unstarted = chosen.filter(({ path }) => path === "");
  const needed = unstarted.map(({ object }) => object);
  assertAllowed(needed.filter((object) => !holdings.find(object)));
  const arrived = wanted.filter(({ id }) => holdings.loose.has(id));
  if (keeps) await holdings.copy(job, [...new Set([...arrived, ...needed])]);
  else await fetchLoose(job, holdings, needed);
  for (const file of unstarted) Object.assign(file, { path: holdings.find(file.object)?.path, whole: true });
  return files;
}

/** All but where its bytes are. */
export function describeObject(holdings: Holdings, object: RemoteObject): StandIn {
  const { name, named, id } = object;
  const bytes = object.bytes ?? holdings.find(object)?.bytes ?? 0;
  const version = holdings.loose.get(id)?.hash ?? id;
  return { path: "", name, bytes, version, named, copy: true, object, whole: false };
}

async function readStart(
  holdings: Holdings,
  file: StandIn,
  { skipLines = 0 }: ReadOptions,
  patience: Patience,
  meter: FetchMeter,
): Promise<Buffer | null> {
  const { object, name, bytes } = file;
  let here = holdings.find(object)?.path;
  let everything: Buffer | undefined;
  let fetched = 0;

  async function read(start: number, end: number): Promise<Buffer | null> {
    if (start === end) return Buffer.alloc(0);
    const piece = await (here === undefined
      ? readRange(object, { start, end }, patience)
      : buffer(createReadStream(here, { start, end: end - 1 })));
    if (piece?.length === bytes) everything = piece;
    if (here !== undefined || piece === null) return piece;
    meter.note(object, (fetched += piece.length));
    if (piece === everything) {
      here = holdings.newScratchFile();
      await save(here, piece);
      holdings.loose.set(object.id, { path: here, bytes });
    }
    return piece;
  }

  const start = await objectStart({ name, bytes, read }, skipLines);
  file.whole = start === everything;
  return start;
}

export async function fetchLoose(
  job: Job,
  holdings: Holdings,
  objects: RemoteObject[],
  onBytes?: FetchMeter["onBytes"],
): Promise<void> {
  const missing = objects.filter((object) => !holdings.find(object));
  const meter = Object.assign(new FetchMeter(job, "Fetching", missing), { onBytes });
  await holdings.fetch(job, missing, meter, async (object, write) => {
    const path = holdings.newScratchFile();
    const bytes = await write(path);
    const hash = object.version === null ? await hashOf(path) : undefined;
    holdings.loose.set(object.id, { path, bytes, hash });
  });
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

async function save(path: string, content: Buffer): Promise<void> {
  await writeFile(path, content).catch(async (error: unknown) => {
    await rm(path, { force: true });
    throw explainWriteFailure(path, error);
  });
}

function webPage(holdings: Holdings, { id, address }: RemoteObject): RemoteFault {
  holdings.loose.delete(id);
  return new RemoteFault(
    `${address} gave a web page, not data. It may be a preview or a sign-in page: use the link that downloads the file.`,
  );
}
