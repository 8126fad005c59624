import { join } from "node:path";

/** A file that pyarrow or Polars wrote. `samples/write-samples.py` says what each holds. */
export function sample(name: string): string {
  return join(import.meta.dirname, "samples", name);
}

/** A copy with the last occurrence of some bytes replaced. */
export function withBytes(bytes: Uint8Array, old: string | Uint8Array, changed: string | Uint8Array): Buffer {
  const copy = Buffer.from(bytes);
  copy.set(Buffer.from(changed), copy.lastIndexOf(old));
  return copy;
}
