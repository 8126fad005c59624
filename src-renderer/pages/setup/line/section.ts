import type { ReactNode } from "react";
import type { SetupProblem } from "../../../../src-shared/schema/read-plan.ts";
import type { Setup } from "../../../../src-shared/schema/setup.ts";
import type { Analysis } from "../../../state/use-analysis.ts";

export interface SectionProps {
  analysis: Analysis;
  problems: SetupProblem[];
}

export interface Section {
  title: string;
  Lines: (props: SectionProps) => ReactNode;
  /** Given for a section that most people can leave folded. */
  fold?: {
    isInUse: (setup: Setup) => boolean;
    /** What holds while it is not in use. */
    otherwise: string;
  };
}
