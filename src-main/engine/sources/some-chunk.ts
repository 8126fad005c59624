import { open } from "node:fs/promises";
import type { Job } from "../db/job.ts";

export const CHUNK_BYTES = 1024 ** 2;
const OVERLAP_BYTES = 256;

/** Whether any chunk of a file passes a test. Chunks overlap, so that a short run of bytes is whole in one of them. */
export async function someChunk(job: Job, path: string, test: (bytes: Buffer) => boolean): Promise<boolean> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let position = 0; ; position += CHUNK_BYTES - OVERLAP_BYTES) {
      job.stopIfCancelled();
      const { bytesRead } = await file.read(buffer, 0, CHUNK_BYTES, position);
      if (test(buffer.subarray(0, bytesRead))) return true;
      if (bytesRead < CHUNK_BYTES) return false;
    }
  } finally {
    await file.close();
  }
}
