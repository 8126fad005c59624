import { useState } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { CellsRequest } from "../../src-shared/schema/cells.ts";
import { cellsInRows } from "../../src-shared/wording/exported.ts";
import { call } from "../state/call.ts";
import { useNotice, useReadsUnasked } from "../state/use-window.ts";

export interface FixListWriter {
  hint: string;
  confirmLabel: string;
  write: (target: { path: string; replace: boolean }, signal: AbortSignal) => Promise<void>;
}

/** What a save dialog needs to write the fix list. Its words say that it reads, wherever that is not over at once. */
export function useFixList(request: CellsRequest | undefined): FixListWriter | undefined {
  const readsUnasked = useReadsUnasked();
  const [costShown, setCostShown] = useState(false);
  const notice = useNotice();
  const holds =
    "A workbook with a summary, a line for each faulty cell, and the data with those cells coloured.";
  return (
    request && {
      hint: readsUnasked ? holds : `${holds} A text file is read once more, to find its lines.`,
      confirmLabel: costShown ? "Read and export" : "Export",
      async write(target, signal) {
        try {
          const allowed = { ...request, allowRead: readsUnasked || costShown };
          const exported = await call("rows.exportCells", { request: allowed, ...target }, { signal });
          notice([`Listed ${cellsInRows(exported)} in ${target.path}.`, ...exported.notes].join(" "));
        } catch (error) {
          // The dialog shows the cost under the path, and the next press agrees to it.
          if (toErrorData(error).code === "needs-read") setCostShown(true);
          throw error;
        }
      },
    }
  );
}
