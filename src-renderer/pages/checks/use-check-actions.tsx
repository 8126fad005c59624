import { useState, type ReactElement } from "react";
import { checkColumns } from "../../../src-shared/checks/fields.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import { CheckForm } from "../../parts/rules/check-form.tsx";
import { IntentForm } from "../../parts/rules/intent-form.tsx";
import { KeyForm } from "../../parts/rules/key-form.tsx";
import type { CheckEntry } from "../../state/shown-runs.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { useChecks } from "../../state/use-checks.ts";
import { useCommands } from "../../state/use-commands.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { ExportResultsDialog } from "./export-results-dialog.tsx";
import { HistoryDialog } from "./history-dialog.tsx";
import { PublishDialog } from "./publish-dialog.tsx";
import { SuggestDialog } from "./suggest-dialog.tsx";

type Action =
  | { does: "add" | "suggest" | "publish" | "export" | "history" }
  | { does: "edit" | "remove"; entry: CheckEntry };

/** Declares the page's commands that open a dialog, and gives the dialog that is open. */
export function useCheckActions(
  analysis: Analysis,
  entries: readonly CheckEntry[],
  selected: CheckEntry | undefined,
): ReactElement | undefined {
  const { runs, select } = useChecks();
  const [action, setAction] = useState<Action>();
  const report = runs[0]?.report;
  const idle = !analysis.job;
  const opens = (next: Action) => (): void => setAction(next);
  useCommands({
    addCheck: opens({ does: "add" }),
    editCheck: selected && opens({ does: "edit", entry: selected }),
    removeCheck: selected && !selected.declaredAs ? opens({ does: "remove", entry: selected }) : undefined,
    suggest: idle ? opens({ does: "suggest" }) : undefined,
    publish: idle && selected ? opens({ does: "publish" }) : undefined,
    exportChecks: report && opens({ does: "export" }),
    history: opens({ does: "history" }),
  });

  const shared = { analysis, onClose: () => setAction(undefined) };

  function remove({ name }: Check): void {
    const at = entries.findIndex(({ check }) => check.name === name);
    const neighbour = entries[at + 1] ?? entries[at - 1];
    if (neighbour) select(neighbour.check.name);
    analysis.change({ checks: analysis.setup.checks?.filter((check) => check.name !== name) });
    shared.onClose();
  }

  switch (action?.does) {
    case undefined:
      return undefined;
    case "add":
      return <CheckForm {...shared} />;
    case "edit": {
      const { check, declaredAs } = action.entry;
      if (declaredAs === "key") return <KeyForm {...shared} />;
      if (declaredAs === "column") return <IntentForm {...shared} column={checkColumns(check)[0]} />;
      if (declaredAs === "default") return <CheckForm {...shared} draft={check} />;
      return <CheckForm {...shared} editing={check} />;
    }
    case "remove": {
      const { check, outcomes } = action.entry;
      const failing =
        outcomes[0]?.result.state === "failed" ? "It is failing, and would no longer run. " : "";
      return (
        <Dialog
          title={`Remove ${check.name}?`}
          description={`${failing}Its earlier runs stay in the history.`}
          confirm={{ label: "Remove", onConfirm: () => remove(check) }}
          onClose={shared.onClose}
        />
      );
    }
    case "suggest":
      return <SuggestDialog {...shared} />;
    case "publish":
      return <PublishDialog {...shared} />;
    case "export":
      return report && <ExportResultsDialog report={report} onClose={shared.onClose} />;
    case "history":
      return <HistoryDialog {...shared} />;
  }
}
