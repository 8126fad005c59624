import { Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { explainWriteFailure } from "../../engine/store/write-failure.ts";

export function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && (error as NodeJS.ErrnoException).code === "EPIPE";
}

/** Writes a result to standard output. */
export function print(output: string | Uint8Array): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    process.stdout.write(output, (error) => {
      if (error) reject(error);
      else resolve();
    });
  }).catch((error: unknown) => {
    throw isClosedPipe(error) ? error : explainWriteFailure("standard output", error);
  });
}

/** Writes a message to standard error. */
export function tell(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** Standard output for rows: exact in a pipe or a file, and with control characters as signs on a terminal. */
export function rowsOutput(beforeWrite: () => void): Writable {
  const decoder = new StringDecoder();
  return new Writable({
    write(chunk: Buffer, _encoding, done): void {
      beforeWrite();
      print(process.stdout.isTTY ? printable(decoder.write(chunk)) : chunk).then(() => {
        done();
      }, done);
    },
  });
}

function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, visibleText);
}
