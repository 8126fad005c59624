import { useState, type ReactElement } from "react";
import { reasonsToConfirm } from "../../../src-shared/checks/changes.ts";
import { withImplied } from "../../../src-shared/checks/implied.ts";
import { allChecks } from "../../../src-shared/checks/intent.ts";
import { isOff } from "../../../src-shared/checks/strictness.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { checkEntries } from "../../state/shown-runs.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { useChecks } from "../../state/use-checks.ts";
import { Dialog } from "../../ui/dialog.tsx";
import "./check-form.css";

interface RuleChange {
  change: Setup;
  /** Lets a check be followed to its new name. */
  renamed?: { from: string; to: string };
  onApplied?: () => void;
}

/** Gives the function that changes rules, asking first where that weakens one, and the dialog to render. */
export function useRuleChange(analysis: Analysis): [(wanted: RuleChange) => void, ReactElement | undefined] {
  const { runs } = useChecks();
  const [waiting, setWaiting] = useState<{ wanted: RuleChange; reasons: [string, string][] }>();

  function apply({ change, onApplied }: RuleChange): void {
    setWaiting(undefined);
    analysis.change(change);
    onApplied?.();
  }

  function request(wanted: RuleChange): void {
    const after = new Map(
      withImplied(allChecks({ ...analysis.setup, ...wanted.change })).map((check) => [check.name, check]),
    );
    const reasons = checkEntries(analysis.setup, runs).flatMap(({ check, outcomes }) => {
      const name = check.name === wanted.renamed?.from ? wanted.renamed.to : check.name;
      const failing = !isOff(check) && outcomes[0]?.result.state === "failed";
      return reasonsToConfirm(check, after.get(name), failing).map((reason): [string, string] => [
        check.name,
        reason,
      ]);
    });
    if (reasons.length === 0) apply(wanted);
    else setWaiting({ wanted, reasons });
  }

  const question = waiting && (
    <Dialog
      title="Weaken this check?"
      description="The data stays as it is, and earlier runs keep their results."
      confirm={{ label: "Weaken it", onConfirm: () => apply(waiting.wanted) }}
      onClose={() => setWaiting(undefined)}
    >
      <ul className="rule-reasons">
        {waiting.reasons.map(([name, reason]) => (
          <li key={name + reason}>
            <strong>{name}</strong>
            <p>{reason}</p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
  return [request, question];
}
