import { AssayError } from "../assay-error.ts";

/** Why one check could not judge the data, and what to do about it. */
export class CheckFault extends AssayError {
  constructor(
    readonly reason: string,
    readonly remedy: string,
    readonly state: "errored" | "skipped" = "errored",
  ) {
    super("bad-setup", `${reason} ${remedy}`);
  }
}
