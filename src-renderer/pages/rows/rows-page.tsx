import { ListFilter } from "lucide-react";
import { useMemo, useState, type ReactElement } from "react";
import { FINDING_KINDS } from "../../../src-shared/finding-kinds.ts";
import type { RowsRequest, RowsView } from "../../../src-shared/schema/rows.ts";
import type { Filter } from "../../../src-shared/schema/sample.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import { describeFilter, uncomparedText } from "../../../src-shared/wording/filters.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { ExportRowsDialog } from "../../grid/export-rows-dialog.tsx";
import { RequestDrawer } from "../../grid/rows-drawer.tsx";
import { RowsGrid } from "../../grid/rows-grid.tsx";
import { merged } from "../../state/setup-changes.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { useCommands } from "../../state/use-commands.ts";
import { useRowsSort } from "../../state/use-rows-sort.ts";
import { Button } from "../../ui/button.tsx";
import { Chip } from "../../ui/chip.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import { FilterDialog } from "./filter-dialog.tsx";
import "./rows-page.css";

/** Browses the source. Its filters are the setup's, so they also choose the rows that a run checks. */
export function RowsPage({ analysis }: { analysis: Analysis }): ReactElement {
  const { setup, preview, job } = analysis;
  const { read, filters, timeZone, textAsTime } = setup;
  const { fingerprint } = preview.source;
  const [sort, setSort] = useRowsSort(fingerprint);
  const [isExporting, setIsExporting] = useState(false);
  const [count, setCount] = useState<{ of: Setup; view: RowsView }>();
  const [showsUncompared, setShowsUncompared] = useState(false);
  const [editing, setEditing] = useState<{ position: number; filter: Filter }>();
  const browsed = useMemo(
    () => merged<Setup>(undefined, { read, ...filterSettings({ filters, timeZone, textAsTime }) }),
    [read, filters, timeZone, textAsTime],
  );
  const request = useMemo<RowsRequest>(
    () => ({ setup: browsed, fingerprint, selection: { type: "all" }, sort }),
    [browsed, fingerprint, sort],
  );

  const view = count?.of === browsed ? count.view : undefined;
  const uncompared = view?.uncompared;
  const chips = filters ?? [];
  const add = (column = ""): void => setEditing({ position: chips.length, filter: { column } });
  const remove = (position: number): void => analysis.change({ filters: chips.toSpliced(position, 1) });
  const heading = view ? counted(view.total, filters ? "matching row" : "row") : "Rows";
  useCommands({
    exportRows: view && !job ? () => setIsExporting(true) : undefined,
    addFilter: () => add(preview.columns[0]?.name),
    removeFilter: chips.length > 0 ? () => remove(chips.length - 1) : undefined,
  });

  return (
    <>
      <section className="rows-bar" aria-label="Filters">
        <strong className="digits" role="status">
          {heading}
        </strong>
        {chips.map((filter, position) => (
          <Chip
            key={position}
            onClick={() => setEditing({ position, filter })}
            onRemove={() => remove(position)}
          >
            {describeFilter(filter)}
          </Chip>
        ))}
        <CommandButton command="addFilter" variant="quiet">
          <ListFilter size={14} />
          Add filter
        </CommandButton>
        {uncompared && (
          <Button
            variant="quiet"
            title={uncomparedText(uncompared.rows, uncompared.columns)}
            onClick={() => setShowsUncompared(true)}
          >
            <SeverityMark severity="note" />
            {counted(uncompared.rows, "row")} not compared
          </Button>
        )}
        <div className="rows-actions">
          <CommandButton command="exportRows">Export rows</CommandButton>
          <CommandButton command="run" showsKey>
            {filters && !setup.scope?.unfiltered ? "Check these rows" : "Run"}
          </CommandButton>
        </div>
      </section>
      {job ? (
        <EmptyState title="Reading the source">The rows show again when the read ends.</EmptyState>
      ) : (
        <RowsGrid
          request={request}
          onSort={setSort}
          onView={(opened) => setCount({ of: browsed, view: opened })}
          onFilterColumn={({ name }) => add(name)}
        />
      )}
      {uncompared && showsUncompared && !job && (
        <RequestDrawer
          request={{
            ...request,
            sort: undefined,
            selection: { type: "uncompared", columns: uncompared.columns },
          }}
          label={FINDING_KINDS["uncompared-rows"].title}
          sourceName={preview.source.name}
          severity="note"
          headingOf={(total) => `${counted(total, "row")} set aside`}
          onClose={() => setShowsUncompared(false)}
        />
      )}
      {isExporting && (
        <ExportRowsDialog
          request={request}
          sourceName={preview.source.name}
          heading={heading}
          label={chips.map(describeFilter).join(", ") || "unfiltered"}
          onClose={() => setIsExporting(false)}
        />
      )}
      {editing && (
        <FilterDialog
          columns={preview.columns}
          setup={setup}
          initial={editing.filter}
          onApply={(filter) => analysis.change({ filters: chips.toSpliced(editing.position, 1, filter) })}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
