import { AssayError } from "../assay-error.ts";
import type { RowFormat } from "../schema/rows.ts";

export const ROW_EXTENSIONS: Record<RowFormat, string[]> = {
  csv: ["csv"],
  jsonl: ["jsonl", "ndjson"],
  parquet: ["parquet", "pq"],
  arrow: ["arrow", "feather", "ipc"],
  xlsx: ["xlsx"],
};

/** Extensions that promise a format which rows are not written in. */
const MISLEADING = ["json", "tsv", "psv", "xls", "duckdb", "gz", "zst", "zip"];

/** Every extension that says something about the format, be it only that the name is refused. */
export const TELLING_EXTENSIONS = [...Object.values(ROW_EXTENSIONS).flat(), ...MISLEADING];

/** The format that a file's name asks for; CSV when it asks for none. */
export function rowFormatOf(path: string): RowFormat {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  if (MISLEADING.includes(extension)) {
    const message = `Rows cannot be written as .${extension}. End the name in .csv, .jsonl, .parquet, .arrow or .xlsx.`;
    throw new AssayError("bad-request", message);
  }
  const formats = Object.keys(ROW_EXTENSIONS) as RowFormat[];
  return formats.find((format) => ROW_EXTENSIONS[format].includes(extension)) ?? "csv";
}
