import type { ReactNode } from "react";
import type { SetupProblem } from "../../../../src-shared/schema/read-plan.ts";
import type { Analysis } from "../../../state/use-analysis.ts";

export interface SectionProps {
  analysis: Analysis;
  problems: SetupProblem[];
}

export interface Section {
  title: string;
  Lines: (props: SectionProps) => ReactNode;
}
