import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";

const CHUNK_BYTES = 256 * 1024;
// Small, because a packed chunk is unpacked in one go and can grow thousands of times over.
const ZSTD_CHUNK_BYTES = 16 * 1024;

/** A file's content, unpacked, a chunk at a time. `onRead` hears what share of the file has been read. */
export async function* fileBytes(
  job: Job,
  file: LocalFile,
  onRead?: (fraction: number) => void,
): AsyncGenerator<Buffer> {
  const stored = createReadStream(file.path, {
    highWaterMark: file.compression === "zstd" ? ZSTD_CHUNK_BYTES : CHUNK_BYTES,
  });
  let chunks: AsyncIterable<Buffer> = stored;
  // A failure reaches the loop below, so the pipeline's own callback has nothing to do.
  if (file.compression === "gzip")
    chunks = pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => null);
  if (file.compression === "zstd") chunks = unpackZstd(stored);
  try {
    for await (const chunk of chunks) {
      job.stopIfCancelled();
      onRead?.(Math.min(1, stored.bytesRead / file.bytes));
      yield chunk;
    }
  } catch (error) {
    throw error instanceof AssayError ? error : unreadable(file, error);
  } finally {
    stored.destroy();
  }
}

async function* unpackZstd(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const ready: Buffer[] = [];
  const unpacker = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for await (const chunk of packed) {
    unpacker.push(chunk);
    yield* ready.splice(0);
  }
  unpacker.push(new Uint8Array(), true);
  yield* ready;
}

function unreadable(file: LocalFile, cause: unknown): AssayError {
  const { syscall, code } = cause as NodeJS.ErrnoException;
  const message =
    file.compression && syscall === undefined
      ? `${file.name} is cut short or damaged: it does not unpack as ${file.compression}. Copy or download it again.`
      : `${file.name} could not be read (${code ?? "unknown cause"}). Check that it exists and that you may read it.`;
  return new AssayError("bad-source", message, { cause });
}
