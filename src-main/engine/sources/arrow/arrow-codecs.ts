import { compressionRegistry, CompressionType } from "apache-arrow";
import { decompress } from "fzstd";
import { createXXHash64 } from "hash-wasm";
import { decompressFrameSync } from "lz4-napi";
import { hasZstdChecksum, ZstdFrames } from "../zstd-frames.ts";

let hasher: ReturnType<typeof createXXHash64> | undefined;

/** Both decoders verify the checksums that a frame carries. */
export async function registerCodecs(): Promise<void> {
  const ready = await (hasher ??= createXXHash64());
  function unpackZstd(bytes: Uint8Array): Uint8Array {
    if (!hasZstdChecksum(bytes)) return decompress(bytes);
    const frames = new ZstdFrames(ready);
    const pieces = [...frames.push(bytes)];
    frames.end();
    return Buffer.concat(pieces);
  }
  // Arrow needs aligned bytes, and a decoder may give a view into other bytes.
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => new Uint8Array(unpackZstd(bytes)) });
  compressionRegistry.set(CompressionType.LZ4_FRAME, {
    decode: ({ buffer, byteOffset, length }) =>
      new Uint8Array(decompressFrameSync(Buffer.from(buffer, byteOffset, length))),
  });
}
