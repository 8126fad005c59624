import type { ReactElement } from "react";
import { rowsCovered } from "../../../src-shared/linkage/wording.ts";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import { ExportResultDialog } from "../../parts/export-result-dialog.tsx";
import { call } from "../../state/call.ts";
import { fileStem } from "../../ui/file-stem.ts";

export function ExportLinkageDialog({
  linkage,
  onClose,
}: {
  linkage: Linkage;
  onClose: () => void;
}): ReactElement {
  return (
    <ExportResultDialog
      title="Export the linkage figures"
      description={`${linkage.source.name}, ${rowsCovered(linkage)}.`}
      stem={`${fileStem(linkage.source)}-linkage`}
      result={linkage}
      write={(result, to) => call("report.exportLinkage", { linkage: result, ...to })}
      onClose={onClose}
    />
  );
}
