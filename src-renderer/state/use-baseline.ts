import { createContext, use } from "react";
import type { Report } from "../../src-shared/schema/report.ts";

/** What the Drift page holds a report against. It outlives the dataset, so that the next one can be compared. */
export interface Baseline {
  report: Report | undefined;
  /** Differs for each baseline. */
  id: number;
  set: (report: Report) => void;
}

export const BaselineContext = createContext<Baseline | null>(null);

export function useBaseline(): Baseline {
  const baseline = use(BaselineContext);
  if (!baseline) throw new Error("A baseline needs the App above it.");
  return baseline;
}
