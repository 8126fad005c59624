import type { Analysis } from "../use-analysis.ts";

/** What a dialog takes that works on the window's setup as a whole. */
export interface AnalysisDialogProps {
  analysis: Analysis;
  onClose: () => void;
}
