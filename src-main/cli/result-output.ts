import { extname } from "node:path";
import { isatty } from "node:tty";
import { Option } from "commander";
import { AssayError } from "../../src-shared/assay-error.ts";
import { describeFor, withoutCharts, type Document } from "../../src-shared/export/document.ts";
import {
  EXPORT_FORMATS,
  formatOfPath,
  renderAs,
  type ExportFormatId,
} from "../../src-shared/export/export-formats.ts";
import type { Result } from "../../src-shared/schema/result.ts";
import { writeTextFile, type Target } from "../engine/store/write-file.ts";
import { print } from "./terminal/streams.ts";
import type { TextLook } from "./terminal/text-document.ts";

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
const USUAL_WIDTH = 100;
const LEAST_WIDTH = 40;

export function formatOption(): Option {
  return new Option("--format <format>", "text unless --out's extension says otherwise").choices(FORMATS);
}

export function valuesOption(): Option {
  return new Option("--no-values", "leave out every cell value: examples, extremes, evidence and the like");
}

/** The result to describe and write: with --no-values, a copy without them. */
export async function toShare<Kind extends Result>(
  result: Kind,
  { values }: Pick<ResultFlags, "values">,
): Promise<Kind> {
  if (values !== false) return result;
  return (await import("../../src-shared/without-values/without-values.ts")).withoutValues(result);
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

export async function writeResult(
  data: object,
  describe: () => Document,
  format: ResultFormat,
  target: Target | undefined,
): Promise<void> {
  const text =
    format === "text"
      ? (await import("./terminal/text-document.ts")).toText(
          withoutCharts(describeFor(data, describe)),
          textLook(target),
        )
      : renderAs(format, data, describe);
  await (target ? writeTextFile(target, text) : print(text));
}

export function textLook(target: Target | undefined): TextLook {
  if (target) return { width: USUAL_WIDTH, colour: false };
  const { stdout, env } = process;
  const forced = env.FORCE_COLOR !== undefined && !["0", "false"].includes(env.FORCE_COLOR);
  return {
    width: Math.max(LEAST_WIDTH, Number(env.COLUMNS) || stdout.columns || USUAL_WIDTH),
    colour: !env.NO_COLOR && (forced || (isatty(stdout.fd) && stdout.hasColors())),
  };
}
