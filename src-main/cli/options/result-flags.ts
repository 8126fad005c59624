import { extname } from "node:path";
import { Option } from "commander";
import { AssayError } from "../../../src-shared/assay-error.ts";
import {
  EXPORT_FORMATS,
  formatOfPath,
  type ExportFormatId,
} from "../../../src-shared/export/export-formats.ts";

export type ResultFormat = "text" | ExportFormatId;

export interface ResultFlags {
  format?: ResultFormat;
  out?: string;
  /** False with --no-values. */
  values?: boolean;
}

const EXPORTS = Object.keys(EXPORT_FORMATS) as ExportFormatId[];
const FORMATS: ResultFormat[] = ["text", ...EXPORTS];
const TEXT_EXTENSIONS = ["", "txt", "log"];

export function formatOption(): Option {
  return new Option("--format <format>", "text unless --out's extension says otherwise").choices(FORMATS);
}

export function valuesOption(): Option {
  return new Option("--no-values", "leave out every cell value: examples, extremes, evidence and the like");
}

export function resultFormat({ format, out = "" }: ResultFlags): ResultFormat {
  const extension = extname(out).slice(1).toLowerCase();
  const named = format ?? formatOfPath(out);
  if (named !== undefined || TEXT_EXTENSIONS.includes(extension)) return named ?? "text";
  throw new AssayError(
    "bad-request",
    `No format goes by .${extension}. Add --format with one of ${FORMATS.join(", ")}.`,
  );
}
