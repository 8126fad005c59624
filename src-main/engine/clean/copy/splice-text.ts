import { AssayError } from "../../../../src-shared/assay-error.ts";
import type { Job } from "../../db/job.ts";
import { UTF8 } from "../../sources/delimited/decode-text.ts";
import { fileBytes } from "../../sources/delimited/file-bytes.ts";
import { findLayout } from "../../sources/delimited/find-layout.ts";
import { readHead } from "../../sources/delimited/read-head.ts";
import { RecordSplitter, type WrittenRecord } from "../../sources/delimited/split-records.ts";
import type { LocalFile } from "../../sources/format.ts";
import { LIMITS } from "../../sources/limits.ts";
import type { Cleaning } from "../run-recipe.ts";
import { PlainLines } from "./edit-lines.ts";
import { RecordEditor, type FieldEdit } from "./edit-record.ts";
import { editedColumns, streamPatches, type Patch } from "./patches.ts";
import { droppedColumns, renamedColumns } from "./reshaping.ts";
import { codecFor, type TextCodec } from "./text-codec.ts";

/** Streams a delimited file to `write` with the changed fields put in, and every other byte as it was. */
export async function spliceText(
  job: Job,
  cleaning: Cleaning,
  file: LocalFile,
  write: (bytes: Uint8Array) => Promise<void>,
): Promise<void> {
  const { table, summary } = cleaning;
  const [options, { encoding = UTF8 }] = [summary.setup.read ?? {}, table.opened.source.description.read];
  const head = await readHead(job, file, encoding, options.skipLines ?? 0);
  const { header, width, ...layout } = findLayout(head, options, file.name);
  const codec = await codecFor(file.name, encoding);
  const { delimiter } = layout.dialect;
  const dialect = { ...layout.dialect, delimiter: delimiter && codec.spell(delimiter) };

  const fieldOf = (name: string): number => table.columns.findIndex((column) => column.name === name);
  const dropped = droppedColumns(cleaning).map(({ name }): FieldEdit => ({
    field: fieldOf(name),
    cell: "dropped",
  }));
  const editorOf = (columns: { source: { name: string } }[]): RecordEditor => {
    const edits = [
      ...dropped,
      ...columns.map(({ source }, at) => ({ field: fieldOf(source.name), cell: at + 1 })),
    ];
    if (edits.some(({ field }) => field >= width))
      throw new AssayError(
        "bad-request",
        "A column that comes from a folder's name cannot change in this layout. Name another format.",
      );
    return new RecordEditor(
      dialect,
      width,
      edits.toSorted((a, b) => a.field - b.field),
      (text) => codec.spell(text),
    );
  };
  const renamed = renamedColumns(cleaning, header.headerLines);
  const [editor, headerEditor] = [editorOf(editedColumns(cleaning)), editorOf(renamed)];
  const names: Patch = [0, ...renamed.map(({ name }) => name)];
  let headerText: string | undefined;

  function unpatched(record: WrittenRecord): string {
    if (record.line <= header.skipLines) return record.text;
    if (renamed.length > 0) {
      // Where exports were joined the header comes again, and must still be known for one.
      const isHeader = headerText === undefined || (record.text === headerText && header.block[0]?.isTelling);
      headerText ??= record.text;
      if (isHeader) return headerEditor.edit(record, names);
    }
    return dropped.length > 0 && (record.text !== "" || width === 1)
      ? editor.edit(record, undefined)
      : record.text;
  }

  function rewrite(record: WrittenRecord, patch: Patch | undefined): string {
    if (patch === undefined) return unpatched(record) + record.lineEnd;
    return patch.length > 1 ? editor.edit(record, patch) + record.lineEnd : "";
  }

  const isPlain = codec.isBytewise && dialect.delimiter?.length === 1 && !dialect.spaced && !dialect.drawn;
  function plainLines(bytes: Buffer, line: number): PlainLines | null {
    if (!isPlain || line <= header.skipLines + 1 || bytes.includes('"') || bytes.includes("\r")) return null;
    const [separator, headerLength] = [dialect.delimiter?.charCodeAt(0) ?? 0, headerText?.length];
    return new PlainLines(bytes, line, { separator, width, edits: editor.edits, headerLength, rewrite });
  }

  const splitter = new RecordSplitter(dialect, header.skipLines, LIMITS.fieldBytes);
  const batches = batchesOf(job, file, codec, splitter, plainLines, write);
  let [batch, next, text]: [Batch, number, string] = [[], 0, ""];
  /** Copies the records up to the last of these patches, or with null to the end. */
  async function copyThrough(patches: Patch[] | null): Promise<void> {
    for (let at = 0; patches === null || at < patches.length;) {
      const patch = patches?.[at];
      if (batch instanceof PlainLines ? batch.isDone : next === batch.length) {
        const bytes = batch instanceof PlainLines ? batch.edited : codec.write(text);
        // The next bytes are read while these are written.
        const [following] = await Promise.all([batches.next(), bytes.length > 0 && write(bytes)]);
        if (following.done && patch) throw new Error(`No record starts on line ${patch[0]}.`);
        if (following.done) return;
        [batch, next, text] = [following.value, 0, ""];
      } else if (batch instanceof PlainLines) at = batch.copy(patches, at);
      else {
        const record = batch[next++] as WrittenRecord;
        text += rewrite(record, patch?.[0] === record.line ? patches?.[at++] : undefined);
      }
    }
  }
  try {
    await streamPatches(job, cleaning, copyThrough);
    await copyThrough(null);
  } finally {
    await batches.return(undefined);
  }
}

type Batch = WrittenRecord[] | PlainLines;

/** A batch must be used up before the next is asked for. */
async function* batchesOf(
  job: Job,
  file: LocalFile,
  codec: TextCodec,
  splitter: RecordSplitter,
  plainLines: (bytes: Buffer, line: number) => PlainLines | null,
  write: (bytes: Uint8Array) => Promise<void>,
): AsyncGenerator<Batch> {
  let mark = codec.byteOrderMark;
  let linesNotSplit = 0;
  async function split(text: string, ended: boolean = false): Promise<WrittenRecord[]> {
    // The byte order mark is no part of the first record.
    const marked = text.startsWith(mark) ? mark : "";
    if (marked) await write(codec.write(marked));
    if (text) mark = "";
    const records = splitter.pushWritten(text.slice(marked.length), ended);
    for (const record of records) record.line += linesNotSplit;
    return records;
  }
  for await (const bytes of fileBytes(job, file, (fraction) => job.advance(fraction))) {
    const [start, end] = [bytes.indexOf("\n") + 1, bytes.lastIndexOf("\n") + 1];
    yield await split(codec.read(bytes.subarray(0, start)));
    const line = splitter.nextLine + linesNotSplit;
    const plain = start < end && splitter.waiting === 0 && plainLines(bytes.subarray(start, end), line);
    if (plain) {
      yield plain;
      linesNotSplit += plain.line - line;
    }
    yield await split(codec.read(bytes.subarray(plain ? end : start)));
  }
  yield await split(codec.rest(), true);
}
