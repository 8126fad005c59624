import { toErrorData } from "../../src-shared/assay-error.ts";
import { checksDocument } from "../../src-shared/export/checks-document.ts";
import { toJunit } from "../../src-shared/export/junit.ts";
import type { CheckRun, ChecksReport } from "../../src-shared/schema/check-results.ts";
import { recordRun } from "../engine/store/history.ts";
import { writeTextFile, type Target } from "../engine/store/write-file.ts";
import type { CheckFlags } from "./options/check-flags.ts";
import { resultFormat, type ResultFormat } from "./options/result-flags.ts";
import { toShare, writeResult } from "./result-output.ts";
import { print, tell } from "./terminal/streams.ts";

type ChecksFormat = ResultFormat | "junit";

export function checksFormat({ format, out }: CheckFlags): ChecksFormat {
  if (format === "junit" || (format === undefined && out?.toLowerCase().endsWith(".xml"))) return "junit";
  return resultFormat({ format, out });
}

export async function writeChecks(
  whole: ChecksReport,
  format: ChecksFormat,
  flags: CheckFlags,
  target: Target | undefined,
): Promise<void> {
  const report = await toShare(whole, flags);
  if (format !== "junit") return writeResult(report, () => checksDocument(report), format, target);
  await (target ? writeTextFile(target, toJunit(report)) : print(toJunit(report)));
}

/** A history that cannot be written, as in a read-only container, does not change the result. */
export function record(
  { setup }: CheckFlags,
  report: ChecksReport,
  audit: CheckRun["audit"] = null,
): Promise<void> {
  return recordRun({ setupPath: setup }, report, audit).catch((error: unknown) => {
    tell(`This run is not in the history. ${toErrorData(error).message}`);
  });
}
