import { readFile, stat } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { formatBytes } from "../../../src-shared/wording/numbers.ts";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path.",
  EISDIR: "it is a folder. Name the file.",
  EACCES: "you have no permission to read it.",
};

/** The text of one of Assay's own files. `kind` says what it should be, as in "a setup file". */
export async function readSmallFile(
  path: string,
  kind: string,
  mostBytes: number,
  refuse: (reason: string) => never,
): Promise<string> {
  let reason = `it is over the limit of ${formatBytes(mostBytes)}. Check that it is ${kind}.`;
  try {
    if ((await stat(path)).size <= mostBytes) return legacyHookDecode(await readFile(path));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    reason = READ_FAILURES[code] ?? message;
  }
  return refuse(reason);
}
