import { AssayError } from "../../../src-shared/assay-error.ts";
import { canBecomeCheck, nameFor, plainCheckFor } from "../../../src-shared/checks/from-finding.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import { quoteName } from "../db/sql.ts";
import { compileSelection } from "../rows/compile-selection.ts";
import { tableColumn } from "../rows/table.ts";
import { spellingKey } from "../rows/text-conditions.ts";

/** The check that fails on a finding's rows, under a name that none of `checks` has. */
export function checkFor(finding: Finding, profiles: ColumnProfile[], checks: readonly Check[]): Check {
  if (!canBecomeCheck(finding))
    throw new AssayError("bad-request", "No check can watch this finding. Accept it, or mend the source.");
  return (
    plainCheckFor(finding, profiles, checks) ?? {
      name: nameFor(finding, `no ${finding.kind}`, checks),
      type: "custom_sql",
      query: `SELECT * FROM data\n${clauses(finding, profiles)}`,
    }
  );
}

function clauses({ kind, selection, columns: [first = ""] }: Finding, profiles: ColumnProfile[]): string {
  const column = quoteName(first);
  if (kind === "duplicate-rows")
    return `QUALIFY count(*) OVER (PARTITION BY ${profiles.map(({ name }) => quoteName(name)).join(", ")}) > 1`;
  if (kind === "single-value") return `QUALIFY min(${column}) OVER () = max(${column}) OVER ()`;
  if (kind === "mixed-spellings") {
    const spelling = spellingKey("value");
    return `WHERE ${column}::VARCHAR IN (
  SELECT value FROM (SELECT DISTINCT ${column}::VARCHAR AS value FROM data)
  QUALIFY count(*) OVER (PARTITION BY ${spelling}) > 1
    AND ${spelling} <> ''
)`;
  }
  const columns = profiles.map(({ name, type }) => tableColumn({ name, type, typing: "none" }, null));
  return `WHERE ${compileSelection(selection, { stored: "data", columns, malformed: null, totals: null }).condition}`;
}
