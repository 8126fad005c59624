import type { ReactElement } from "react";
import type { Report } from "../../src-shared/schema/report.ts";
import { formatBytes } from "../../src-shared/wording/numbers.ts";
import { whyNoSource } from "../../src-shared/wording/saved-report.ts";
import { visibleText } from "../../src-shared/wording/values.ts";
import { useCommands } from "../state/use-commands.ts";
import { CommandButton } from "../ui/command-button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

/** In place of a page that needs data, while only a saved report is open. */
export function SavedSource({ report, onOpen }: { report: Report; onOpen: () => void }): ReactElement {
  const reason = whyNoSource(report);
  useCommands({ openSource: reason === undefined ? onOpen : undefined });
  const actions = (
    <>
      {reason === undefined && <CommandButton command="openSource" variant="primary" showsKey />}
      <CommandButton command="open">Open other data…</CommandButton>
    </>
  );
  return (
    <EmptyState title="This is a saved report" action={actions}>
      {reason ??
        `To see rows or run again, Assay must read its source: ${report.source.locations.map(visibleText).join(", ")} (${formatBytes(report.source.bytes)})`}
    </EmptyState>
  );
}
