import type { Command } from "commander";

export interface CopyFlags {
  log?: string;
  rejects?: string;
}

/** The files that go with a cleaned copy. */
export function addCopyOptions(command: Command): Command {
  return command
    .option("--log <file>", "list each change that the recipe made, with its place")
    .option("--rejects <file>", "write the rows that were set aside, and the malformed ones");
}
