import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { decompress } from "fzstd";
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, type Compressors } from "hyparquet";
import { uncompressSync } from "lz4-napi";
import { append, type Appended } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import { decimalText } from "../../values/decimals.ts";
import type { FileRows, LocalFile } from "../format.ts";
import { unsupported } from "../source-errors.ts";
import type { WideDecimal } from "./parquet-layout.ts";

const COMPRESSORS: Compressors = {
  GZIP: (bytes) => gunzipSync(bytes),
  BROTLI: (bytes) => brotliDecompressSync(bytes),
  ZSTD: (bytes) => decompress(bytes),
  // lz4-napi takes a block after its unpacked size.
  LZ4_RAW: (bytes, size) =>
    uncompressSync(Buffer.concat([new Uint8Array(Uint32Array.of(size).buffer), bytes])),
};

/** DuckDB reads a decimal of more than 38 digits as a float. This puts the exact texts in place of those floats. */
export async function withExactDecimals(
  job: Job,
  file: LocalFile,
  decimals: WideDecimal[],
  rows: FileRows,
): Promise<FileRows> {
  const replaced = decimals.map(({ name }, at) => `exact.texts[${at + 1}] AS ${quoteName(name)}`);
  const staged = decimals.map((_, at) => `c${at}`);
  const { table } = await job.scoped(async ({ scratch }) => {
    const texts = scratch.newTable("decimals");
    await job.run(`CREATE TABLE ${texts} (${staged.map((name) => `${name} VARCHAR`).join(", ")})`);
    await append(job, texts, exactTexts(file, decimals, rows.rowCount));
    return job.store(
      "rows",
      `SELECT rounded.* REPLACE (${replaced.join(", ")})
       FROM ${rows.relation} AS rounded
       JOIN (SELECT rowid + 1 AS place, [${staged.join(", ")}] AS texts FROM ${texts}) AS exact
         ON exact.place = rounded.${ROW_NUMBER}
       ORDER BY exact.place`,
    );
  });
  return { ...rows, relation: table, loaded: true };
}

async function* exactTexts(
  { path, name }: LocalFile,
  decimals: WideDecimal[],
  rowCount: number,
): AsyncGenerator<Appended[][]> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  // Without its annotation, a decimal comes as its bytes.
  metadata.schema = metadata.schema.map((element) =>
    element.converted_type === "DECIMAL" || element.logical_type?.type === "DECIMAL"
      ? { ...element, converted_type: undefined, logical_type: undefined }
      : element,
  );
  const columns = [...new Set(decimals.flatMap(({ keys }) => keys.slice(0, 1)))];
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    if (group.columns.some(({ meta_data }) => meta_data?.codec === "LZ4"))
      throw unsupported(
        name,
        "Hadoop's LZ4 on decimals of more than 38 digits",
        "Write it again with Snappy or zstd.",
      );
    const rowEnd = Math.min(rowCount, rowStart + Number(group.num_rows));
    if (rowEnd === rowStart) continue;
    const options = { file, metadata, columns, rowStart, rowEnd, compressors: COMPRESSORS, utf8: false };
    const records = await parquetReadObjects(options);
    yield decimals.map((decimal) => records.map((record) => textOf(record, decimal)));
    rowStart = rowEnd;
  }
}

function textOf(record: unknown, { keys, scale }: WideDecimal): string | null {
  const bytes = keys.reduce(
    (value, key) => (value as Record<string, unknown> | null | undefined)?.[key],
    record,
  );
  if (!(bytes instanceof Uint8Array)) return null;
  const whole = BigInt.asIntN(bytes.length * 8, BigInt(`0x0${Buffer.from(bytes).toString("hex")}`));
  const text = decimalText(whole, scale);
  // Zeros that only fill the scale would make an ordinary amount look too long for a number.
  return scale > 0 ? text.replace(/\.?0+$/, "") : text;
}
