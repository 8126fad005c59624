import type { ReactElement } from "react";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { PlanDetails } from "../../parts/plan-details.tsx";
import { usePlan } from "../../state/engine-queries.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";

export function ReadPlanDialog({ setup, onClose }: { setup: Setup; onClose: () => void }): ReactElement {
  const { data, error } = usePlan(setup);
  return (
    <Dialog
      title="Read plan"
      description={data?.summary ?? "What a run of this setup would read."}
      onClose={onClose}
    >
      {error ? <FieldProblem>{error.message}</FieldProblem> : data && <PlanDetails plan={data} />}
    </Dialog>
  );
}
