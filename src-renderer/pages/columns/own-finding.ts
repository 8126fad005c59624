import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import { counted, formatShare } from "../../../src-shared/wording/numbers.ts";

/** A finding that pools the gaps of several columns, cut down to this column's. Any other is given as it is. */
export function ownFinding(finding: Finding, { name, missing }: ColumnProfile, ofRows: number): Finding {
  const { kind, columns, selection, evidence } = finding;
  if (columns.length < 2 || selection.type !== "missing" || kind === "missing-together" || missing === null)
    return finding;
  return {
    ...finding,
    columns: [name],
    rows: missing,
    summary:
      missing === 0
        ? `${name} is never missing, but another column of the key is.`
        : `${name} is missing in ${counted(missing, "row")} (${formatShare(missing, ofRows)}).`,
    // The drawer knows a finding's own selection, and tints its cells.
    selection: evidence.items.find(({ label }) => label === name)?.selection ?? {
      type: "missing",
      columns: [name],
    },
  };
}
