import { basename } from "node:path";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { rowFormatOf } from "../../../../src-shared/export/row-format.ts";
import type { SourceDescription } from "../../../../src-shared/schema/source.ts";
import { extensionOf, formatOfName } from "../../sources/identify-file.ts";

/** By extension, the separators that it may stand for, the usual one first. */
const SEPARATORS: Record<string, string[] | undefined> = {
  ".csv": [",", ";"],
  ".tsv": ["\t"],
  ".tab": ["\t"],
  ".psv": ["|"],
};

export interface CopyFormat {
  /** Whether the changes are put into the source's own bytes, as for delimited text and .xlsx. */
  keepsLayout: boolean;
  isPacked: boolean;
  /** Set when a table that is written anew is delimited text. */
  separator?: string;
  isJsonArray?: true;
}

function refuse(path: string, advice: string): never {
  throw new AssayError("bad-request", `A copy cannot be written as ${basename(path)}. ${advice}`);
}

/** What the copy's name asks for. One that asks for nothing gets the source's own layout, where there is one file. */
export function copyFormatOf({ read, files }: SourceDescription, path: string): CopyFormat {
  const [extension, named] = [extensionOf(path), formatOfName(path)];
  const isPacked = /\.(gz|gzip)$/i.test(path);
  if (/\.(zstd?|zip|bz2|xz)$/i.test(path)) refuse(path, "Pack it with gzip, by ending its name in .gz.");
  const isNamedAlike = files.length === 1 && extension === extensionOf(files[0]?.name ?? "");
  const separators = SEPARATORS[extension];
  const isText = named === undefined || named === "delimited";
  const keepsLayout =
    files.length === 1 &&
    (read.format === "delimited"
      ? isNamedAlike || (isText && (separators?.includes(read.delimiter ?? separators[0] ?? "") ?? true))
      : isNamedAlike || (named === undefined && read.format === "xlsx"));
  if (isPacked && !isText && named !== "json") refuse(path, "Only text is packed with gzip.");
  if (keepsLayout && (read.format === "delimited" || (read.format === "xlsx" && !read.workbook)))
    return { keepsLayout, isPacked };
  if (isText) return { keepsLayout: false, isPacked, separator: separators?.[0] ?? "," };
  if (extension === ".json") return { keepsLayout: false, isPacked, isJsonArray: true };
  // It throws for the names that it knows and cannot write, and takes any other for CSV.
  if (rowFormatOf(`copy${extension}`) === "csv")
    refuse(path, "End its name in .csv, .jsonl, .parquet, .arrow or .xlsx.");
  return { keepsLayout: false, isPacked };
}
