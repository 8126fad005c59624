import { AssayError } from "../../../../src-shared/assay-error.ts";
import { counted, formatBytes } from "../../../../src-shared/wording/numbers.ts";

/** About what the first lines of a few dozen objects take. */
export const UNASKED_BYTES = 8 * 1024 ** 2;

/** Opening has stopped short of a fetch that the user has not agreed to. */
export class WholeFetchNeeded extends AssayError {
  readonly summary: string;

  /** With `atLeast`, the server gives no size, and `bytes` is what it is known to exceed. */
  constructor(
    names: string[],
    readonly bytes: number,
    atLeast: boolean,
  ) {
    const size = atLeast ? `over ${formatBytes(bytes)}; the server gives no size` : formatBytes(bytes);
    const subject = names.length === 1 ? names.join("") : counted(names.length, "object");
    const summary = `${subject} (${size}) must be fetched whole before any column can be shown.`;
    super("needs-fetch", `${summary}\nTo agree to that, open the address with File > Open Location.`);
    this.summary = summary;
  }
}
