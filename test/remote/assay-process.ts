import { execFile } from "node:child_process";
import { ASSAY, type Outcome } from "../cli/assay.ts";

/** Runs the built command without blocking this process, whose servers it talks to. */
export function assayProcess(...args: string[]): Promise<Outcome> {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [ASSAY, ...args], (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}
