import { useState, type ReactElement } from "react";
import { flushSync } from "react-dom";
import { useCommands, useCommandStack } from "../../state/use-commands.ts";
import { SearchDialog } from "./search-dialog.tsx";
import { searchEntries, type SearchEntry } from "./search-entries.ts";

/** Declares Search, and gives its dialog while it is open. */
export function useSearch(
  columns: readonly { name: string }[] = [],
  onColumn?: (name: string) => void,
): ReactElement | undefined {
  const stack = useCommandStack();
  // Taken on opening, since the dialog then hides the commands under it.
  const [entries, setEntries] = useState<SearchEntry[]>();
  const close = (): void => setEntries(undefined);
  useCommands({
    search: () =>
      setEntries(
        searchEntries(
          stack.active().map(({ id }) => id),
          columns.map(({ name }) => name),
        ),
      ),
  });

  function pick(entry: SearchEntry): void {
    flushSync(close);
    if ("column" in entry) onColumn?.(entry.column);
    else stack.run(entry.command);
  }

  return entries && <SearchDialog entries={entries} onPick={pick} onClose={close} />;
}
