import { CommanderError } from "commander";
import { AssayError, toErrorData } from "../../src-shared/assay-error.ts";
import { isClosedPipe, tell } from "./terminal/streams.ts";

const CANNOT_DO_ITS_JOB = 2;

/** One message and no stack trace, whatever went wrong. */
export function reportFailure(error: unknown, hidesValues: boolean): void {
  if (isClosedPipe(error) || (error instanceof CommanderError && error.exitCode === 0)) return;
  process.exitCode = CANNOT_DO_ITS_JOB;
  // With no command, the help that was just shown is the message.
  if (error instanceof CommanderError && error.code === "commander.help") return;
  tell(
    `assay: ${messageOf(hidesValues && !(error instanceof CommanderError) ? AssayError.withoutValues(error) : error)}`,
  );
}

function messageOf(error: unknown): string {
  if (error instanceof CommanderError) {
    return `${error.message
      .replace(/^error: /, "")
      .replace("\n", " ")
      .replace(/(?<![.)])$/, ".")} See --help.`;
  }
  const { code, message } = toErrorData(error);
  return code === "file-exists" ? `${message} Add --force to replace it.` : message;
}
