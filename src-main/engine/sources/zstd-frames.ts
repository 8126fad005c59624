import { Decompress } from "fzstd";
import { createXXHash64, type IHasher } from "hash-wasm";

const FRAME_MARK = 0xfd2fb528;
/** A frame of a writer's own notes, such as pzstd's sizes. Its last four bits are free. */
const SKIPPABLE_MARK = 0x184d2a5;
const [HAS_CHECKSUM, SINGLE_SEGMENT] = [0x04, 0x20];
const RUN_BLOCK = 1;
const SKIPPED_AT_ONCE = 64 * 1024;

export class NeedsDictionary extends Error {}

export function hasZstdChecksum(frame: Uint8Array): boolean {
  return ((frame[4] ?? 0) & HAS_CHECKSUM) !== 0;
}

/** Unpacks zstd as laid out in RFC 8878. fzstd decodes the blocks, but verifies neither a checksum nor a size. */
export class ZstdFrames {
  /** Yields the number of bytes that it needs next. */
  private readonly steps: Generator<number, never, Buffer> = this.frames();
  private needed: number = this.steps.next().value;
  private waiting: Buffer = Buffer.alloc(0);
  private isInFrame = false;
  private readonly ready: Buffer[] = [];

  constructor(private readonly hasher: IHasher) {}

  static async create(): Promise<ZstdFrames> {
    return new ZstdFrames(await createXXHash64());
  }

  /** Gives what can be unpacked so far. */
  *push(packed: Uint8Array): Generator<Buffer> {
    this.waiting = Buffer.concat([this.waiting, packed]);
    while (this.waiting.length >= this.needed) {
      const bytes = this.waiting.subarray(0, this.needed);
      this.waiting = this.waiting.subarray(this.needed);
      this.needed = this.steps.next(bytes).value;
      yield* this.ready.splice(0);
    }
  }

  end(): void {
    if (this.isInFrame || this.waiting.length > 0) throw new Error("The last frame is cut short.");
  }

  private *frames(): Generator<number, never, Buffer> {
    for (;;) {
      const mark = yield 4;
      this.isInFrame = true;
      if (mark.readUInt32LE() === FRAME_MARK) yield* this.frame(mark);
      else if (mark.readUInt32LE() >>> 4 !== SKIPPABLE_MARK) throw new Error("A frame has no mark.");
      else {
        for (let left = (yield 4).readUInt32LE(); left > 0; left -= SKIPPED_AT_ONCE)
          yield Math.min(left, SKIPPED_AT_ONCE);
      }
      this.isInFrame = false;
    }
  }

  private *frame(mark: Buffer): Generator<number, void, Buffer> {
    const descriptor = yield 1;
    const flags = descriptor.readUInt8();
    const window = yield flags & SINGLE_SEGMENT ? 0 : 1;
    const dictionary = yield [0, 1, 2, 4][flags & 3] ?? 0;
    if (dictionary.some((byte) => byte !== 0)) throw new NeedsDictionary();
    const size = yield [flags & SINGLE_SEGMENT ? 1 : 0, 2, 4, 8][flags >> 6] ?? 0;

    let unpacked = 0;
    this.hasher.init();
    const decoder = new Decompress((bytes) => {
      if (flags & HAS_CHECKSUM) this.hasher.update(bytes);
      unpacked += bytes.length;
      this.ready.push(Buffer.from(bytes));
    });
    const pieces = [mark, descriptor, window, dictionary, size];
    let checksum: Buffer = Buffer.alloc(0);
    for (let isLast = false; !isLast;) {
      const header = yield 3;
      const bits = header.readUIntLE(0, 3);
      isLast = (bits & 1) === 1;
      pieces.push(header, yield ((bits >> 1) & 3) === RUN_BLOCK ? 1 : bits >> 3);
      if (isLast && flags & HAS_CHECKSUM) checksum = yield 4;
      decoder.push(Buffer.concat([...pieces.splice(0), checksum]), isLast);
    }

    const stated = size.reduceRight((sum, byte) => sum * 256 + byte, 0) + (size.length === 2 ? 256 : 0);
    if (size.length > 0 && stated !== unpacked) throw new Error("A frame is not of its stated size.");
    // The checksum is the low half of the hash.
    if (
      checksum.length > 0 &&
      Buffer.from(this.hasher.digest("binary")).readUInt32BE(4) !== checksum.readUInt32LE()
    )
      throw new Error("A frame's checksum does not match.");
  }
}
