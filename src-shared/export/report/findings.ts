import { acceptanceNote } from "../../checks/wording.ts";
import { FINDING_KINDS } from "../../finding-kinds.ts";
import type { EvidenceItem, Finding, Severity } from "../../schema/finding.ts";
import type { Report } from "../../schema/report.ts";
import { counted, formatCount, formatShare, listed } from "../../wording/numbers.ts";
import { isSetAside, rowsMeasured } from "../../wording/report-lines.ts";
import { concentrationBlocks } from "../concentrations.ts";
import { paragraph, section, styled, table, type Block, type Span } from "../document.ts";
import { cellValue } from "./cell-value.ts";
import { qualified } from "./qualified.ts";

const MOST_EVIDENCE = 8;
const TEXT = { type: "VARCHAR", category: "text" } as const;

export function findingSections(report: Report): Block[] {
  const tier = (heading: string, severity: Severity): Block[] =>
    section(
      [qualified(heading, report)],
      report.findings
        .filter((finding) => finding.severity === severity)
        .flatMap((one) => describe(one, report)),
    );
  return [...tier("Problems", "problem"), ...tier("Notes", "note")];
}

function describe(finding: Finding, report: Report): Block[] {
  const { kind, severity, columns, rows } = finding;
  const count = isSetAside(finding.selection)
    ? `${counted(rows, "row")} set aside`
    : `${qualified(counted(rows, "row"), report)} (${formatShare(rows, rowsMeasured(report))})`;
  const facts = [listed(columns), rows > 0 ? count : ""].filter((fact) => fact !== "");
  return section(
    [styled(severity, FINDING_KINDS[kind].title), ...facts.map((fact) => `· ${fact}`)],
    [
      paragraph(finding.summary),
      ...concentrationBlocks(finding.concentrations),
      ...acceptanceNote(finding).map((note) => paragraph(styled("strong", note))),
      ...evidence(finding, report),
      paragraph(styled("quiet", finding.advice)),
      paragraph(styled("quiet", "Id:"), styled("code", finding.id)),
    ],
  );
}

function evidence({ evidence: { items, more }, columns }: Finding, report: Report): Block[] {
  const shown = items.slice(0, MOST_EVIDENCE);
  const left = items.length - shown.length + more;
  const valueOf = ({ value, selection }: EvidenceItem): Span => {
    const name = "column" in selection ? selection.column : columns[0];
    const column = report.columns.find((candidate) => candidate.name === name);
    return value === undefined ? "" : cellValue(value, column ?? TEXT);
  };
  return [
    ...table(shown, [
      { title: "Evidence", cell: ({ label }) => label ?? "" },
      { title: "Value", cell: valueOf },
      {
        title: "Likely right",
        cell: ({ suggestion }) => (suggestion === undefined ? "" : cellValue(suggestion, TEXT)),
      },
      { title: "Rows", figures: true, cell: ({ rows }) => formatCount(rows) },
      { title: "Why", cell: ({ note }) => note ?? "" },
    ]),
    ...(left > 0 ? [paragraph(styled("quiet", `… and ${formatCount(left)} more.`))] : []),
  ];
}
