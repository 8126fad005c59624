import { readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { DictionaryBatch } from "apache-arrow/fb/dictionary-batch";
import { Endianness } from "apache-arrow/fb/endianness";
import type { Field } from "apache-arrow/fb/field";
import { Footer } from "apache-arrow/fb/footer";
import { Int } from "apache-arrow/fb/int";
import { Message } from "apache-arrow/fb/message";
import { MessageHeader } from "apache-arrow/fb/message-header";
import { MetadataVersion } from "apache-arrow/fb/metadata-version";
import { RecordBatch } from "apache-arrow/fb/record-batch";
import { Schema } from "apache-arrow/fb/schema";
import { Type } from "apache-arrow/fb/type";
import { ByteBuffer } from "flatbuffers";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { unsupported } from "../source-errors.ts";

const FILE_MARK = "ARROW1";
const CONTINUATION = -1;
const MESSAGES_BETWEEN_PAUSES = 1000;
const INTEGER_BITS = [8, 16, 32, 64, 128];
const UNREAD_TYPES: Record<number, string | undefined> = {
  22: "run-end encoding",
  25: "list views",
  26: "list views",
};

export function assertSound(holds: boolean, fault: string): asserts holds {
  if (!holds) throw new Error(fault);
}

/** Metadata whose lists together cannot have more entries than it has bytes. */
class BoundedBuffer extends ByteBuffer {
  private entries = 0;

  override __vector_len(offset: number): number {
    const length = super.__vector_len(offset);
    this.entries += length;
    assertSound(length >= 0 && this.entries <= this.capacity(), "A list is longer than its message.");
    return length;
  }
}

/**
 * Goes through a file's metadata before Arrow's reader does. That reader trusts every count: it loops for hours
 * over a damaged one, pads a short column with missing values, and stops in silence at a batch that it cannot find.
 */
export class ArrowMetadata {
  /** For each column, how many of a batch's nodes it takes. */
  private nodeCounts: number[] = [];
  private isEarlyVersion = false;
  hasBatches = false;

  constructor(
    private readonly file: LocalFile,
    private readonly descriptor: number,
  ) {}

  /** Without `batches`, vets only what is read on opening. */
  async vet(job: Job, batches: boolean): Promise<void> {
    const isFile = this.hasMark(0);
    assertSound(isFile === this.hasMark(this.file.bytes - FILE_MARK.length), "The footer is lacking.");
    const messages = isFile ? this.fileMessages(batches) : this.streamMessages(batches);
    for (let count = 1; messages.next().done !== true; count++) {
      if (count % MESSAGES_BETWEEN_PAUSES > 0) continue;
      await setImmediate();
      job.stopIfCancelled();
    }
  }

  /** The format allows a stream with no end marker, but so does a cut between two batches. */
  lacksEnd(): boolean {
    if (this.hasMark(0)) return false;
    const marker = Buffer.from(
      this.bytes(0, 4).readInt32LE() === CONTINUATION ? "ffffffff00000000" : "00000000",
      "hex",
    );
    return !this.bytes(this.file.bytes - marker.length, marker.length).equals(marker);
  }

  private *fileMessages(batches: boolean): Generator<void> {
    const end = this.file.bytes - FILE_MARK.length - 4;
    const length = this.bytes(end, 4).readInt32LE();
    const footer = Footer.getRootAsFooter(new BoundedBuffer(this.bytes(end - length, length)));
    this.isEarlyVersion = footer.version() < MetadataVersion.V5;
    this.vetSchema(footer.schema());
    for (let at = 0, count = footer.dictionariesLength(); at < count; at++)
      yield* this.vetBlock(Number(footer.dictionaries(at)?.offset()), MessageHeader.DictionaryBatch);
    for (let at = 0, count = footer.recordBatchesLength(); batches && at < count; at++)
      yield* this.vetBlock(Number(footer.recordBatches(at)?.offset()), MessageHeader.RecordBatch);
  }

  private *vetBlock(position: number, kind: MessageHeader): Generator<void> {
    assertSound(this.vetMessage(position)?.kind === kind, "The footer points at no batch.");
    yield;
  }

  private *streamMessages(batches: boolean): Generator<void> {
    let message = this.vetMessage(0);
    assertSound(message?.kind === MessageHeader.Schema, "The stream starts with no schema.");
    // A stream may end without its end marker.
    while (batches && message.end < this.file.bytes) {
      const next = this.vetMessage(message.end);
      if (next === null) {
        this.vetEnd(message.end);
        return;
      }
      assertSound(next.kind !== MessageHeader.Schema, "The stream has a second schema.");
      message = next;
      yield;
    }
  }

  private vetEnd(marker: number): void {
    const end = marker + (this.bytes(marker, 4).readInt32LE() === CONTINUATION ? 8 : 4);
    if (end === this.file.bytes) return;
    const next = this.bytes(end, Math.min(this.file.bytes - end, 4096));
    if (next.length >= 4 && next.readInt32LE() === CONTINUATION)
      throw unsupported(this.file.name, "several Arrow streams in one file", "Write each to its own file.");
    assertSound(!next.some((byte) => byte !== 0), "The stream goes on after its end marker.");
  }

  /** Null for the end marker. */
  private vetMessage(position: number): { kind: MessageHeader; end: number } | null {
    const start = position + (this.bytes(position, 4).readInt32LE() === CONTINUATION ? 8 : 4);
    const length = this.bytes(start - 4, 4).readInt32LE();
    if (length === 0) return null;
    const message = Message.getRootAsMessage(new BoundedBuffer(this.bytes(start, length)));
    const [kind, body] = [message.headerType(), Number(message.bodyLength())];
    const end = start + length + body;
    assertSound(body >= 0 && end <= this.file.bytes, "A message runs past the end of the file.");
    message.customMetadataLength();
    this.isEarlyVersion = message.version() < MetadataVersion.V5;
    this.hasBatches ||= kind === MessageHeader.RecordBatch;
    if (kind === MessageHeader.Schema) this.vetSchema(message.header(new Schema()) as Schema | null);
    else if (kind === MessageHeader.RecordBatch)
      vetBatch(message.header(new RecordBatch()) as RecordBatch | null, body, this.nodeCounts);
    else {
      assertSound(kind === MessageHeader.DictionaryBatch, "A message is of no known kind.");
      vetBatch((message.header(new DictionaryBatch()) as DictionaryBatch).data(), body, [1]);
    }
    return { kind, end };
  }

  private vetSchema(schema: Schema | null): void {
    assertSound(schema !== null, "The schema is lacking.");
    if (schema.endianness() === Endianness.Big)
      throw unsupported(this.file.name, "big-endian Arrow", "Write it again as Parquet.");
    schema.customMetadataLength();
    this.nodeCounts = Array.from({ length: schema.fieldsLength() }, (_, at) =>
      this.vetField(schema.fields(at)),
    );
  }

  /** Gives the number of the field's nodes. */
  private vetField(field: Field | null): number {
    assertSound(field !== null, "A field is lacking.");
    const bits = field.typeType() === Type.Int ? (field.type(new Int()) as Int).bitWidth() : null;
    assertSound(bits === null || INTEGER_BITS.includes(bits), "An integer is of no known width.");
    const isEarlyUnion = this.isEarlyVersion && field.typeType() === Type.Union;
    const feature = isEarlyUnion
      ? "unions from before Arrow 1.0"
      : bits === 128
        ? "128-bit integers"
        : UNREAD_TYPES[field.typeType()];
    if (feature !== undefined) {
      const place = `${feature} in the field "${field.name() ?? ""}"`;
      throw unsupported(this.file.name, place, "Cast that field to a plain type, and write the file again.");
    }
    field.customMetadataLength();
    let nodes = 1;
    for (let at = 0, count = field.childrenLength(); at < count; at++)
      nodes += this.vetField(field.children(at));
    return field.dictionary() === null ? nodes : 1;
  }

  private hasMark(position: number): boolean {
    return this.bytes(position, FILE_MARK.length).toString("latin1") === FILE_MARK;
  }

  private bytes(position: number, length: number): Buffer {
    assertSound(position >= 0 && length >= 0 && position + length <= this.file.bytes, "The file ends early.");
    const bytes = Buffer.alloc(length);
    readSync(this.descriptor, bytes, 0, length, position);
    return bytes;
  }
}

function vetBatch(batch: RecordBatch | null, bodyBytes: number, nodeCounts: number[]): void {
  assertSound(batch !== null && batch.length() >= 0, "A batch is lacking.");
  const [nodes, buffers] = [batch.nodesLength(), batch.buffersLength()];
  let node = 0;
  for (const count of nodeCounts) {
    assertSound(node < nodes && batch.nodes(node)?.length() === batch.length(), "Columns differ in length.");
    node += count;
  }
  for (let at = 0; at < buffers; at++) {
    const buffer = batch.buffers(at);
    const [start, length] = [Number(buffer?.offset()), Number(buffer?.length())];
    const fits = start >= 0 && length >= 0 && start + length <= bodyBytes;
    assertSound(fits || length === 0, "A buffer lies outside its batch.");
  }
  for (let at = 0, count = batch.variadicBufferCountsLength(); at < count; at++)
    assertSound(
      Number(batch.variadicBufferCounts(at)) <= buffers,
      "A column has more buffers than its batch.",
    );
}
