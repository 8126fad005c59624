import { useState, type ReactElement } from "react";
import type { Params } from "../../../src-shared/ipc/contract.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { measuredOn } from "../../../src-shared/wording/report-lines.ts";
import { SaveDialog } from "../../ui/save-dialog.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { call } from "../call.ts";
import { fileStem } from "../file-stem.ts";
import { useNotice } from "../use-notice.ts";

type Format = Params<"report.export">["format"];

const FORMATS: Record<Format, { label: string; extension: string }> = {
  markdown: { label: "Markdown", extension: "md" },
  json: { label: "JSON", extension: "json" },
};
const OPTIONS = (Object.keys(FORMATS) as Format[]).map((value) => ({ value, label: FORMATS[value].label }));

export function ExportDialog({ report, onClose }: { report: Report; onClose: () => void }): ReactElement {
  const [format, setFormat] = useState<Format>("markdown");
  const notice = useNotice();

  async function write(target: { path: string; replace: boolean }): Promise<void> {
    // A typed `.json` says more plainly what is wanted than a choice that was left alone.
    const named = OPTIONS.find(({ value }) =>
      target.path.toLowerCase().endsWith(`.${FORMATS[value].extension}`),
    );
    await call("report.export", { report, format: named?.value ?? format, ...target });
    notice(`Exported ${target.path}`);
  }

  return (
    <SaveDialog
      title="Export the report"
      description={`${report.source.name}, ${measuredOn(report)}. It includes some cell values.`}
      suggestedName={`${fileStem(report.source)}-report.${FORMATS[format].extension}`}
      confirmLabel="Export"
      write={write}
      onClose={onClose}
    >
      <div className="field">
        <span className="section-title" aria-hidden>
          Format
        </span>
        <Segmented label="Format" value={format} options={OPTIONS} onChange={setFormat} />
      </div>
    </SaveDialog>
  );
}
