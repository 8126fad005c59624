import { useState, type ReactElement } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { RowFormat, RowsExported, RowsRequest } from "../../src-shared/schema/rows.ts";
import { counted } from "../../src-shared/wording/numbers.ts";
import { call } from "../app/call.ts";
import { useNotice } from "../app/use-notice.ts";
import { SaveDialog } from "../ui/save-dialog.tsx";

const FORMAT_NAMES: Record<RowFormat, string> = {
  csv: "CSV",
  jsonl: "JSON Lines",
  parquet: "Parquet",
  arrow: "Arrow",
};

interface ExportRowsDialogProps {
  request: RowsRequest;
  sourceName: string;
  /** Which rows these are. */
  description: string;
  onClose: () => void;
}

function exportedInWords({ rows, guardedCells }: RowsExported): string {
  const written = `Exported ${counted(rows, "row")}.`;
  if (guardedCells === 0) return written;
  return `${written} Guarded ${counted(guardedCells, "cell")} with a leading apostrophe, so that a spreadsheet runs no formula.`;
}

export function ExportRowsDialog({
  request,
  sourceName,
  description,
  onClose,
}: ExportRowsDialogProps): ReactElement {
  const [format, setFormat] = useState<RowFormat>("csv");
  const [costShown, setCostShown] = useState(false);
  const notify = useNotice();

  async function write(target: { path: string; replace: boolean }, signal: AbortSignal): Promise<void> {
    try {
      const allowed = { ...request, allowRead: costShown || request.allowRead };
      notify(exportedInWords(await call("rows.export", { request: allowed, ...target }, { signal })));
    } catch (error) {
      // The dialog shows the cost under the path, and the next press agrees to it.
      if (toErrorData(error).code === "needs-read") setCostShown(true);
      throw error;
    }
  }

  return (
    <SaveDialog
      title="Export rows"
      description={description}
      suggestedName={`${sourceName.replace(/\.[^.]*$/, "").replace(/[\\/:*?"<>|]/g, "_")}-rows.${format}`}
      confirmLabel={costShown ? "Read and export" : "Export"}
      write={write}
      onClose={onClose}
    >
      <fieldset className="row-formats">
        <legend className="section-title">Format</legend>
        {(Object.keys(FORMAT_NAMES) as RowFormat[]).map((id) => (
          <label key={id}>
            <input type="radio" name="row-format" checked={id === format} onChange={() => setFormat(id)} />
            {FORMAT_NAMES[id]}
          </label>
        ))}
      </fieldset>
    </SaveDialog>
  );
}
