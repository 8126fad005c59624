import { open, type FileHandle } from "node:fs/promises";
import {
  compressionRegistry,
  CompressionType,
  DataType,
  RecordBatchReader,
  type Data,
  type Field,
  type RecordBatch,
} from "apache-arrow";
import { decompress as decompressZstd } from "fzstd";
import lz4 from "lz4js";
import { append, type AppendedColumn } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import type { SourceColumn } from "../../sql/stored-column.ts";
import type { FileRows, FileTable, Format, LocalFile } from "../format.ts";
import { assertColumnCount } from "../limits.ts";
import { loadedRows } from "../loaded-rows.ts";
import { badSource, damaged } from "../source-errors.ts";
import { uniqueNames } from "../unique-names.ts";
import { conversionOf, type Conversion } from "./arrow-values.ts";

const FILE_MARK = "ARROW1";
const SLICE_ROWS = 16_384;

/** A column, or a field of a struct at any depth. */
interface Leaf {
  name: string;
  position: number[];
  conversion: Conversion;
  untyped: boolean;
}

type Batches = AsyncIterable<RecordBatch> | Iterable<RecordBatch>;

/** Lends out a schema and its batches, from a file or from memory. */
type WithBatches = <T>(work: (fields: Field<DataType>[], batches: Batches) => Promise<T>) => Promise<T>;

export const arrowFormat: Format = {
  inspect: (_job, file) => arrowTable(file.name, (work) => withReader(file, work)),
};

export async function arrowTable(tableName: string, withBatches: WithBatches): Promise<FileTable> {
  const leaves = await withBatches((fields) => Promise.resolve(leavesOf(fields, "", [])));
  if (leaves.length === 0) throw badSource(`${tableName} has no columns. Check the export that wrote it.`);
  assertColumnCount(tableName, leaves.length);
  const { names, repeatedNames } = uniqueNames(leaves.map(({ name }) => name));
  const columns = leaves.map(({ name, conversion, untyped }, index): SourceColumn => ({
    name: names[index] ?? name,
    type: conversion.type,
    typing: "none",
    ...(untyped && { alsoFits: "any type" }),
  }));
  return {
    read: { format: "arrow", notes: [] },
    columns,
    repeatedNames,
    rowCount: null,
    portableSql: null,
    rows: (job, limit) => load(job, withBatches, leaves, columns, limit),
  };
}

function leavesOf(fields: Field<DataType>[], prefix: string, parent: number[]): Leaf[] {
  return fields.flatMap(({ name, type }, index) => {
    const position = [...parent, index];
    if (DataType.isStruct(type) && type.children.length > 0)
      return leavesOf(type.children as Field<DataType>[], `${prefix}${name}.`, position);
    return { name: prefix + name, position, conversion: conversionOf(type), untyped: DataType.isNull(type) };
  });
}

/** A field of a missing struct is missing, whatever its own buffer holds. */
function leafValues(batch: Data, { position, conversion }: Leaf): AppendedColumn {
  let data = batch;
  const holey: Data[] = [];
  for (const index of position) {
    const child = data.children[index];
    if (child === undefined) throw new Error("A batch lacks a column of the schema.");
    if (child.nullCount > 0) holey.push(child);
    data = child;
  }
  const isNull =
    holey.length === 0 ? null : (row: number): boolean => holey.some((one) => !one.getValid(row));
  const buffers = conversion.buffers?.(data);
  if (buffers) return { ...buffers, length: data.length, isNull };
  const values = conversion.values(data);
  return isNull && position.length > 1 ? values.map((value, row) => (isNull(row) ? null : value)) : values;
}

async function load(
  job: Job,
  withBatches: WithBatches,
  leaves: Leaf[],
  columns: SourceColumn[],
  limit = Infinity,
): Promise<FileRows> {
  const table = job.scratch.newTable("rows");
  await job.run(
    `CREATE TABLE ${table} (${leaves.map(({ conversion }, at) => `c${at} ${conversion.staged}`).join(", ")})`,
  );
  let stored = 0;
  async function* convert(batches: Batches): AsyncGenerator<AppendedColumn[]> {
    for await (const { data, numRows } of batches) {
      for (let start = 0; start < numRows; start += SLICE_ROWS) {
        const slice = data.slice(start, Math.min(SLICE_ROWS, numRows - start, limit + 1 - stored));
        yield leaves.map((leaf) => leafValues(slice, leaf));
        stored += slice.length;
        job.advance(null, stored);
        if (stored > limit) return;
      }
    }
  }
  await withBatches((_fields, batches) => append(job, table, convert(batches)));
  const select = leaves.map(
    ({ conversion }, at) => `${conversion.sql(`c${at}`)} AS ${quoteName(columns[at]?.name ?? "")}`,
  );
  return loadedRows(table, select.join(", "), columns, stored, limit);
}

async function withReader<T>(
  file: LocalFile,
  work: (fields: Field<DataType>[], batches: AsyncIterable<RecordBatch>) => Promise<T>,
): Promise<T> {
  compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => lz4.decompress(bytes) });
  // Arrow needs aligned bytes, and fzstd may give a view into its input.
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => new Uint8Array(decompressZstd(bytes)) });
  let handle: FileHandle | undefined;
  try {
    handle = await open(file.path);
    if ((await hasMark(handle, 0)) !== (await hasMark(handle, file.bytes - FILE_MARK.length))) {
      throw new Error("The file ends before its footer.");
    }
    const reader = await (await RecordBatchReader.from(handle)).open();
    return await work(reader.schema.fields as Field<DataType>[], reader);
  } catch (error) {
    throw damaged(file.name, "Arrow", error);
  } finally {
    await handle?.close();
  }
}

async function hasMark(handle: FileHandle, position: number): Promise<boolean> {
  const { buffer } = await handle.read(
    Buffer.alloc(FILE_MARK.length),
    0,
    FILE_MARK.length,
    Math.max(position, 0),
  );
  return buffer.toString("latin1") === FILE_MARK;
}
