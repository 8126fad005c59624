import type { WrittenRecord } from "../../sources/delimited/split-records.ts";
import type { FieldEdit } from "./edit-record.ts";
import { UNTOUCHED, type Patch } from "./patches.ts";

const [LF, SPACE, QUOTE, HASH, TILDE] = [0x0a, 0x20, 0x22, 0x23, 0x7e];

export interface LineLayout {
  separator: number;
  width: number;
  /** In the order of their fields. */
  edits: readonly FieldEdit[];
  /** A line of this length may be a repeat of the header. */
  headerLength: number | undefined;
  /** Gives any line that is not an ordinary row, with its end, one character to a byte. */
  rewrite(record: WrittenRecord, patch: Patch | undefined): string;
}

/** Edits whole lines with no quote and no CR as bytes, which is several times as fast as making strings of them. */
export class PlainLines {
  private out: Buffer;
  private read = 0;
  private written = 0;

  /** `line` is the number of the next line. */
  constructor(
    private readonly bytes: Buffer,
    public line: number,
    private readonly layout: LineLayout,
  ) {
    this.out = Buffer.allocUnsafe(bytes.length + (bytes.length >> 2));
  }

  get isDone(): boolean {
    return this.read === this.bytes.length;
  }

  get edited(): Buffer {
    return this.out.subarray(0, this.written);
  }

  /** Copies lines until they or the patches from `at` on run out, and gives the position of the next patch. */
  copy(patches: Patch[] | null, at: number): number {
    for (; !this.isDone && at !== patches?.length; this.line++) {
      const patch = patches?.[at]?.[0] === this.line ? patches[at++] : undefined;
      if (patch?.length !== 1 && this.editRow(patch)) continue;
      const end = this.bytes.indexOf(LF, this.read);
      const record = { text: this.bytes.toString("latin1", this.read, end), line: this.line };
      const text = this.layout.rewrite({ ...record, lineEnd: "\n", ends: null }, patch);
      this.written += this.withRoom(this.written + text.length).write(text, this.written, "latin1");
      this.read = end + 1;
    }
    return at;
  }

  /** False, with nothing done, unless the line has every field and its new values are ASCII that needs no quotes. */
  private editRow(patch: Patch | undefined): boolean {
    const { bytes } = this;
    const { separator, width, edits, headerLength } = this.layout;
    let { read, written } = this;
    let out = this.withRoom(written);
    let fields = 0;
    let byte = 0;
    for (const { field, cell } of edits) {
      const value = cell === "dropped" ? null : patch?.[cell];
      if (value === undefined || value === UNTOUCHED) continue;
      while (fields < field) {
        byte = out[written++] = bytes[read++] as number;
        if (byte === LF) return false;
        fields += Number(byte === separator);
      }
      do byte = bytes[read++] as number;
      while (byte !== separator && byte !== LF);
      if (++fields < width && byte === LF) return false;
      if (cell === "dropped") continue;
      const text = (value ?? "") as string;
      out = this.withRoom(written + text.length);
      for (let at = 0; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (code < SPACE || code > TILDE || code === separator || code === QUOTE || code === HASH)
          return false;
        out[written++] = code;
      }
      out[written++] = byte;
    }
    while (byte !== LF) {
      byte = out[written++] = bytes[read++] as number;
      fields += Number(byte === separator) + Number(byte === LF);
    }
    const mayBeHeader = patch === undefined && read - this.read - 1 === headerLength;
    if (fields !== width || written - this.written <= 1 || mayBeHeader) return false;
    // Where the last field was dropped, a separator stands here.
    out[written - 1] = LF;
    this.read = read;
    this.written = written;
    return true;
  }

  /** The output, with room for `length` bytes and then all that is still to be read. */
  private withRoom(length: number): Buffer {
    const needed = length + this.bytes.length - this.read;
    if (needed > this.out.length) this.out = Buffer.concat([this.out], 2 * needed);
    return this.out;
  }
}
