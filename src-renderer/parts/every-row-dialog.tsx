import type { ReactElement } from "react";
import type { ReadPlan } from "../../src-shared/schema/read-plan.ts";
import { Dialog } from "../ui/dialog.tsx";
import { PlanDetails } from "./plan-details.tsx";

interface EveryRowDialogProps {
  plan: ReadPlan;
  onConfirm: () => void;
  onClose: () => void;
}

export function EveryRowDialog({ plan, onConfirm, onClose }: EveryRowDialogProps): ReactElement {
  return (
    <Dialog
      title="Read every row?"
      description="Every number will be exact. You can cancel while it reads."
      confirm={{ label: "Read every row", onConfirm }}
      onClose={onClose}
    >
      <PlanDetails plan={plan} />
    </Dialog>
  );
}
