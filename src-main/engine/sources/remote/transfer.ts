import { setMaxListeners } from "node:events";
import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { explainWriteFailure } from "../../store/write-failure.ts";
import { askedWaitSeconds, BrokenBody, changed, explain, mayPass } from "./faults.ts";
import type { Body, ByteRange, Store, StoredObject } from "./store.ts";

const RETRY_AFTER_MS = [200, 600, 1800];
const LONGEST_WAIT_SECONDS = 60;
const WRITE_BUFFER_BYTES = 1024 ** 2;

/** How long a request may wait, and what ends it early. */
export interface Patience {
  signal: AbortSignal | undefined;
  stallSeconds: number;
  /** For a look that is not worth a wait. */
  once?: boolean;
}

export interface Located {
  store: Store;
  /** Safe to show. */
  address: string;
}

/** Makes a request, again after an error that may pass. `work` calls `alive` whenever data arrives. */
export async function request<T>(
  { store, address }: Located,
  { signal, stallSeconds, once }: Patience,
  work: (signal: AbortSignal, alive: () => void) => Promise<T>,
): Promise<T> {
  const waits = once ? [] : [...RETRY_AFTER_MS];
  while (!signal?.aborted) {
    const attempt = new AbortController();
    const stop = (): void => attempt.abort();
    const stall = setTimeout(() => attempt.abort(new BrokenBody("Stalled")), stallSeconds * 1000);
    signal?.addEventListener("abort", stop);
    let failure: unknown;
    try {
      return await work(attempt.signal, () => stall.refresh());
    } catch (error) {
      failure = attempt.signal.aborted ? attempt.signal.reason : error;
    } finally {
      clearTimeout(stall);
      signal?.removeEventListener("abort", stop);
      // Closes the connection of a body that was not read to its end.
      stop();
    }
    if (signal?.aborted) break;
    const wait = mayPass(failure) ? waits.shift() : undefined;
    const asked = askedWaitSeconds(failure);
    if (wait === undefined || asked > LONGEST_WAIT_SECONDS) throw explain(failure, address, store.signIn);
    await sleep(asked * 1000 + wait * (0.5 + Math.random() / 2), undefined, { signal }).catch(
      () => undefined,
    );
  }
  throw new AssayError("cancelled", "Cancelled.");
}

/** Null when the server has no ranges, and would have to send everything before this one. */
export function readRange(
  object: Located & StoredObject,
  range: ByteRange,
  patience: Patience,
): Promise<Buffer | null> {
  const length = range.end - range.start;
  return request(object, patience, async (signal, alive) => {
    const { chunks, partial } = await sameVersion(object, range, signal);
    if (!partial && range.start > 0) return null;
    const pieces: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of chunks) {
      alive();
      pieces.push(chunk);
      bytes += chunk.length;
      if (bytes > length) break;
    }
    if (bytes < length) throw new BrokenBody("Short");
    return Buffer.concat(pieces, length);
  });
}

/** Writes the whole object to `path`, or nothing. `onBytes` hears how much of it has come. */
export function download(
  object: Located & StoredObject,
  path: string,
  patience: Patience,
  onBytes: (bytes: number) => void,
): Promise<number> {
  return request(object, patience, async (signal, alive) => {
    const { chunks } = await sameVersion(object, undefined, signal);
    let bytes = 0;
    async function* counted(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        alive();
        bytes += chunk.length;
        if (bytes > (object.bytes ?? Infinity)) throw changed(object.address);
        onBytes(bytes);
        yield chunk;
      }
      if (bytes < (object.bytes ?? 0)) throw new BrokenBody("Short");
    }
    const file = createWriteStream(path, { mode: 0o600, highWaterMark: WRITE_BUFFER_BYTES });
    const closed = new Promise<void>((resolve) => file.once("close", resolve));
    try {
      await pipeline(counted, file, { signal });
      return bytes;
    } catch (error) {
      await closed;
      await rm(path, { force: true });
      const isLocal = /^(open|writev?|close)$/.test((error as NodeJS.ErrnoException).syscall ?? "");
      throw isLocal ? explainWriteFailure(`${object.address} to ${dirname(path)}`, error) : error;
    }
  });
}

async function sameVersion(
  { store, key, version, address }: Located & StoredObject,
  range: ByteRange | undefined,
  signal: AbortSignal,
): Promise<Body> {
  const body = await store.read(key, range, signal);
  if (version !== null && body.version !== null && body.version !== version) throw changed(address);
  return body;
}

/** Works on several items at a time. The first failure stops the rest. */
export async function severalAtOnce<Item>(
  items: readonly Item[],
  most: number,
  patience: Patience,
  work: (item: Item, patience: Patience) => Promise<void>,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([failed.signal, ...(patience.signal ? [patience.signal] : [])]);
  setMaxListeners(0, signal);
  await pLimit(most).map(items, async (item) => {
    if (failed.signal.aborted) return;
    await work(item, { ...patience, signal }).catch((error: unknown) => failed.abort(error));
  });
  failed.signal.throwIfAborted();
}
