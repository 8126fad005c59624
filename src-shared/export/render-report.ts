import type { Report } from "../schema/report.ts";
import { renderAs, type ExportFormatId } from "./export-formats.ts";
import { reportDocument } from "./report/report-document.ts";

export function renderReport(report: Report, format: ExportFormatId): string {
  return renderAs(format, report, () => reportDocument(report));
}
