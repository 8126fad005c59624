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

  const batches = recordsOf(
    job,
    file,
    codec,
    new RecordSplitter(dialect, header.skipLines, LIMITS.fieldBytes),
    write,
  );
  let [records, next, text]: [WrittenRecord[], number, string] = [[], 0, ""];
  /** Copies the records up to the last of these patches, or with null to the end. */
  async function copyThrough(patches: Patch[] | null): Promise<void> {
    for (let at = 0; patches === null || at < patches.length;) {
      const [record, patch] = [records[next++], patches?.[at]];
      if (record === undefined) {
        // The next bytes are read while these are written.
        const [batch] = await Promise.all([batches.next(), text && write(codec.write(text))]);
        if (batch.done && patch) throw new Error(`No record starts on line ${patch[0]}.`);
        if (batch.done) return;
        [records, next, text] = [batch.value, 0, ""];
      } else if (patch?.[0] !== record.line) text += unpatched(record) + record.lineEnd;
      else {
        if (patch.length > 1) text += editor.edit(record, patch) + record.lineEnd;
        at++;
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

/** The byte order mark is no part of the first record, so it goes straight to `write`. */
async function* recordsOf(
  job: Job,
  file: LocalFile,
  codec: TextCodec,
  splitter: RecordSplitter,
  write: (bytes: Uint8Array) => Promise<void>,
): AsyncGenerator<WrittenRecord[]> {
  let mark = codec.byteOrderMark;
  for await (const bytes of fileBytes(job, file, (fraction) => job.advance(fraction))) {
    let text = codec.read(bytes);
    if (mark !== "" && text.startsWith(mark)) {
      await write(codec.write(mark));
      text = text.slice(mark.length);
    }
    mark = "";
    yield splitter.pushWritten(text, false);
  }
  yield splitter.pushWritten(codec.rest(), true);
}
