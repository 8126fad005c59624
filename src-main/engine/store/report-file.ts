import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { toJson } from "../../../src-shared/export/json.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { namesSavedReport } from "../../../src-shared/wording/saved-report.ts";
import { readSmallFile } from "./read-small-file.ts";
import { writeTextFile, type Target } from "./write-file.ts";

const VERSION: Report["version"] = 1;
const MOST_BYTES = 256 * 1024 ** 2;
const HEAD_BYTES = 256;
/** Any of Assay's own documents, so that a comparison given by mistake is refused and not read as a table. */
const OUR_DOCUMENT = /^\s*\{\s*"format"\s*:\s*"assay-[a-z]+"/;

export async function saveReport(report: Report, target: Target): Promise<void> {
  await writeTextFile(target, toJson(report));
}

/** From a path, JSON text or an object. Nothing that the report names is read. */
export async function loadReport(from: string | object): Promise<Report> {
  const isPath = typeof from === "string" && !/^\s*\{/.test(from);
  const refuse = (reason: string): never => {
    throw new AssayError("bad-source", `Cannot open the report${isPath ? ` ${from}` : ""}: ${reason}`);
  };
  const damaged = (fault: string): never =>
    refuse(`it is damaged (${fault}). Restore a copy, or save it again from its source.`);

  const text = isPath ? await readSmallFile(from, "a saved report", MOST_BYTES, refuse) : from;
  const found = typeof text === "string" ? parseJson(text, damaged) : text;
  const { format, version } = Object(found) as { format?: unknown; version?: unknown };
  if (format !== "assay-report") {
    refuse("it is not an Assay report. Save one with File > Save Report, or with --out NAME.assay.json.");
  }
  if (typeof version === "number" && version > VERSION) {
    refuse(`it has format version ${version}, and this Assay reads up to version ${VERSION}. Update Assay.`);
  }
  const { reportSchema } = await import("../../../src-shared/schema/report.ts");
  const parsed = reportSchema.safeParse(found);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return damaged(`${issue?.path.join(".") ?? ""}: ${issue?.message ?? ""}`);
}

/** By its name, or else by its first bytes. A pipe is left alone, as reading would use it up. */
export async function isSavedReport(location: string): Promise<boolean> {
  if (!(await stat(location).catch(() => null))?.isFile()) return false;
  if (namesSavedReport([location])) return true;
  const head = await buffer(createReadStream(location, { end: HEAD_BYTES })).catch(() => null);
  return head !== null && OUR_DOCUMENT.test(legacyHookDecode(head));
}

/** The files that a report was made from, which no output may replace. A network share is left out, as even asking after it would reach its host. */
export function sourcePaths({ source }: Report): string[] {
  return source.locations.filter((location) => !/^[\\/]{2}/.test(location));
}

function parseJson(text: string, damaged: (fault: string) => never): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return damaged("it is not whole JSON");
  }
}
