export type ErrorCode =
  | "bad-source"
  | "bad-setup"
  | "bad-request"
  | "over-limit"
  | "source-changed"
  | "needs-read"
  | "file-exists"
  | "write-failed"
  | "cancelled"
  | "engine-stopped"
  | "internal";

/** An error as it crosses a process boundary. */
export interface ErrorData {
  code: ErrorCode;
  message: string;
}

/** A failure whose message is for the user: what happened, then what to do. */
export class AssayError extends Error {
  override readonly name = "AssayError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof AssayError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === "AbortError")
    return { code: "cancelled", message: "Cancelled." };
  return { code: "internal", message: error instanceof Error ? error.message : String(error) };
}
