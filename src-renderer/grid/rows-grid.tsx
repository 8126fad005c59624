import { useEffect, useEffectEvent, type ReactElement } from "react";
import type { ErrorData } from "../../src-shared/assay-error.ts";
import type { RowsRequest, RowsView } from "../../src-shared/schema/rows.ts";
import type { TypedColumn } from "../../src-shared/schema/scalar.ts";
import { DataGrid } from "./data-grid.tsx";
import { RowsFailure, RowsProgress } from "./rows-status.tsx";
import { useRowPages } from "./use-row-pages.ts";
import { useRowsView, type OpenedRows } from "./use-rows-view.ts";
import "./rows-grid.css";

const CANCELLED: ErrorData = { code: "cancelled", message: "The rows were not opened." };

interface RowsGridProps {
  request: RowsRequest;
  onSort: (sort: RowsRequest["sort"]) => void;
  onView?: (view: RowsView) => void;
  onFilterColumn?: (column: TypedColumn) => void;
  /** Called when the user gives up before any row has opened. */
  onLeave?: () => void;
}

/** The rows of a request, fetched as they scroll into view. */
export function RowsGrid(props: RowsGridProps): ReactElement {
  // Other rows start afresh; another order of the same rows keeps the columns where they are.
  const { setup, fingerprint, selection } = props.request;
  return <SameRows key={JSON.stringify([setup, fingerprint, selection])} {...props} />;
}

function SameRows({ request, onSort, onView, onFilterColumn, onLeave }: RowsGridProps): ReactElement {
  const { opened, isOpening, progress, failure, retry, locate, stop } = useRowsView(request);
  const announce = useEffectEvent((view: RowsView) => onView?.(view));
  useEffect(() => {
    if (opened) announce(opened.view);
  }, [opened]);

  const leave = opened ? () => onSort(opened.request.sort) : onLeave;
  return (
    <div className="rows-grid" aria-busy={isOpening}>
      {opened && (
        <PagedGrid opened={opened} onSort={onSort} onFilterColumn={onFilterColumn} onFailure={stop} />
      )}
      {opened?.view.total === 0 && <p className="rows-none">No rows match.</p>}
      {isOpening && <RowsProgress progress={progress} onCancel={leave ?? (() => stop(CANCELLED))} />}
      {failure && <RowsFailure failure={failure} locate={locate} onRetry={retry} onLeave={leave} />}
    </div>
  );
}

interface PagedGridProps extends Pick<RowsGridProps, "onSort" | "onFilterColumn"> {
  opened: OpenedRows;
  onFailure: (failure: ErrorData) => void;
}

function PagedGrid({ opened, onSort, onFilterColumn, onFailure }: PagedGridProps): ReactElement {
  const { view, columns, request, firstPage } = opened;
  const { widths, rowAt, want } = useRowPages(opened, onFailure);
  return (
    <DataGrid
      label="Rows"
      columns={columns}
      addedColumns={columns.length - view.columns.length}
      widths={widths}
      total={view.total}
      rowAt={rowAt}
      ordering={view.id}
      startColumn={firstPage[0]?.marked[0]}
      takesFocus
      sort={request.sort}
      onSort={onSort}
      onFilterColumn={onFilterColumn}
      onRowsInView={want}
    />
  );
}
