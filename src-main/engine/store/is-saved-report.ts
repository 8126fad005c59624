import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

const HEAD_BYTES = 256;
export const REPORT_NAME = /\.assay\.json$/i;
/** Any of Assay's own documents, so that a comparison given by mistake is refused and not read as a table. */
export const OUR_DOCUMENT = /^\s*\{\s*"format"\s*:\s*"assay-[a-z]+"/;

/** By its name, or else by its first bytes. A pipe is left alone, as reading would use it up. */
export async function isSavedReport(location: string): Promise<boolean> {
  if (!(await stat(location).catch(() => null))?.isFile()) return false;
  if (REPORT_NAME.test(location)) return true;
  const head = await buffer(createReadStream(location, { end: HEAD_BYTES })).catch(() => null);
  return head !== null && OUR_DOCUMENT.test(legacyHookDecode(head));
}
