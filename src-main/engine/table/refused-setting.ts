import { AssayError } from "../../../src-shared/assay-error.ts";

/** A fault of the setup that only the rows could show. The next plan names it beside its field. */
export class RefusedSetting extends AssayError {
  constructor(
    readonly field: string,
    message: string,
  ) {
    super("bad-setup", message);
  }
}
