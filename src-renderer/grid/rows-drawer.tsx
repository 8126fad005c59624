import { useEffect, useState, type ReactElement } from "react";
import type { Report } from "../../src-shared/schema/report.ts";
import type { RowsRequest } from "../../src-shared/schema/rows.ts";
import { formatCount } from "../../src-shared/wording/numbers.ts";
import { rowsMeasured } from "../../src-shared/wording/report-lines.ts";
import { visibleText } from "../../src-shared/wording/values.ts";
import { call } from "../app/call.ts";
import { useCommands } from "../app/use-commands.ts";
import { Button } from "../ui/button.tsx";
import { Chip } from "../ui/chip.tsx";
import { isSetAside, rowsInWords, rowsRequest, severityOf, type CountedRows } from "./counted-rows.ts";
import { DrawerHandle } from "./drawer-handle.tsx";
import { ExportRowsDialog } from "./export-rows-dialog.tsx";
import { RowsGrid } from "./rows-grid.tsx";
import { useCopy } from "./use-copy.ts";
import "./rows-drawer.css";

const FIRST_SIZE = 36;

interface RowsDrawerProps extends CountedRows {
  report: Report;
  onClose: () => void;
}

/** The rows behind a count, under the page that counted them. */
export function RowsDrawer(props: RowsDrawerProps): ReactElement {
  const [size, setSize] = useState(FIRST_SIZE);
  return (
    <section
      className="rows-drawer"
      aria-label="Counted rows"
      data-standing={severityOf(props.selection, props.report)}
      style={{ flexBasis: `${size}vh` }}
    >
      <DrawerHandle size={size} onResize={setSize} />
      <DrawerRows key={JSON.stringify(rowsRequest(props.report, props.selection))} {...props} />
    </section>
  );
}

function DrawerRows({ report, label, selection, onClose }: RowsDrawerProps): ReactElement {
  const [sort, setSort] = useState<RowsRequest["sort"]>();
  const [total, setTotal] = useState<number>();
  const [isExporting, setIsExporting] = useState(false);
  const [opener] = useState(document.activeElement);
  const copy = useCopy();
  const request = { ...rowsRequest(report, selection), sort };

  const copySql = (): void => copy(call("rows.sql", request), "SQL");
  const exportRows = (): void => setIsExporting(true);
  useCommands({ back: onClose, copySql, exportRows });

  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );

  let heading = "Rows";
  if (total !== undefined) {
    heading = isSetAside(selection)
      ? `${rowsInWords(total, report)} set aside`
      : `${formatCount(total)} of ${rowsInWords(rowsMeasured(report), report)}`;
  }

  return (
    <>
      <header className="rows-drawer-head">
        <h2 className="digits" aria-live="polite">
          {heading}
        </h2>
        <Chip onRemove={onClose} removeLabel="Close the rows">
          {visibleText(label)}
        </Chip>
        <Button variant="quiet" onClick={copySql}>
          Copy SQL
        </Button>
        <Button onClick={exportRows}>Export rows</Button>
      </header>
      <RowsGrid
        request={request}
        onSort={setSort}
        onView={(view) => setTotal(view.total)}
        onLeave={onClose}
      />
      {isExporting && (
        <ExportRowsDialog
          request={request}
          sourceName={report.source.name}
          description={`${heading} · ${visibleText(label)}`}
          onClose={() => setIsExporting(false)}
        />
      )}
    </>
  );
}
