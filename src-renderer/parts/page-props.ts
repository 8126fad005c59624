import type { Report } from "../../src-shared/schema/report.ts";
import type { OpenRows } from "../grid/counted-rows.ts";
import type { Analysis } from "../state/use-analysis.ts";

/** What a dialog takes that works on the window's setup as a whole. */
export interface AnalysisDialogProps {
  analysis: Analysis;
  onClose: () => void;
}

export interface ReportPageProps {
  report: Report;
  analysis: Analysis;
  onOpenRows: OpenRows;
  onCheckEveryRow?: () => void;
  everyRowSeconds?: number;
  /** The column that a search asked for. */
  wantedColumn?: string;
}
