import { AssayError } from "../../src-shared/assay-error.ts";
import type { Finding } from "../../src-shared/schema/finding.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import { visibleText } from "../../src-shared/wording/values.ts";

/** By its id, as it is or as a report prints it, by a kind that only one finding has, or as an acceptance names it. */
export function findFinding({ findings }: Report, wanted: string): Finding {
  const ofKind = findings.filter(({ kind }) => kind === wanted);
  const found =
    findings.find(({ id }) => id === wanted) ??
    findings.find(({ id }) => visibleText(id) === wanted) ??
    (ofKind.length === 1 ? ofKind[0] : undefined) ??
    findings.find(({ kind, columns }) => columns.length === 1 && `${kind}:${columns[0]}` === wanted);
  if (found) return found;
  if (ofKind.length > 1) refuse(`${ofKind.length} findings are of the kind ${wanted}. Choose one:`, ofKind);
  refuse(
    `No finding has the id ${wanted}. ${findings.length > 0 ? "The ids are:" : "The report has no findings."}`,
    findings,
  );
}

function refuse(message: string, choices: Finding[]): never {
  throw new AssayError("bad-request", [message, ...choices.map(({ id }) => visibleText(id))].join("\n  "));
}
