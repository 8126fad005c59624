import type { Finding } from "../schema/finding.ts";
import type { Report } from "../schema/report.ts";
import type { Setup } from "../schema/setup.ts";
import { verdictOf } from "../verdict.ts";
import { rowsMeasured } from "../wording/report-lines.ts";

function rateOf({ rows }: Finding, report: Report): number {
  return Number((rows / Math.max(1, rowsMeasured(report))).toPrecision(6));
}

/** The setup with this finding accepted at the rate that it has in the report. */
export function accept(setup: Setup, report: Report, finding: Finding, reason: string): Setup {
  const others = unaccept(setup, finding.id).accepted ?? [];
  return { ...setup, accepted: [...others, { finding: finding.id, reason, rate: rateOf(finding, report) }] };
}

export function unaccept(setup: Setup, findingId: string): Setup {
  const accepted = setup.accepted?.filter(({ finding }) => finding !== findingId);
  return { ...setup, accepted: accepted?.length ? accepted : undefined };
}

/**
 * The report under these acceptances: each finding's `accepted` and the verdict follow them, with no new run.
 * A finding whose rate has grown has `outgrown` instead, and counts again.
 */
export function withAccepted(report: Report, accepted: Setup["accepted"] = report.setup.accepted): Report {
  const findings = report.findings.map((finding): Finding => {
    const plain = { ...finding };
    delete plain.accepted;
    delete plain.outgrown;
    const acceptance = accepted?.find((each) => each.finding === finding.id);
    if (acceptance === undefined) return plain;
    return { ...plain, [rateOf(finding, report) > acceptance.rate ? "outgrown" : "accepted"]: acceptance };
  });
  return {
    ...report,
    setup: accepted === report.setup.accepted ? report.setup : { ...report.setup, accepted },
    findings,
    verdict: verdictOf(findings, report.columns, rowsMeasured(report), report.run.precision),
  };
}
