import type { ReactElement } from "react";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import type { OpenRows } from "../../grid/counted-rows.ts";
import { LineTable } from "../../grid/line-table.tsx";
import { listMoves } from "../../grid/list-moves.ts";
import { useCommands } from "../../state/use-commands.ts";
import { blockRows } from "./block-rows.ts";
import { columnFields, type SummaryTable } from "./column-fields.tsx";
import { FrequencyDetail } from "./frequency-detail.tsx";

interface ColumnViewProps {
  table: SummaryTable;
  linkage: Linkage;
  selected: number;
  onSelect: (index: number) => void;
  onOpenRows: OpenRows;
}

/** One of the summary tables, beside the selected column in full. */
export function ColumnView({
  table,
  linkage,
  selected,
  onSelect,
  onOpenRows,
}: ColumnViewProps): ReactElement {
  const { columns } = linkage;
  const column = columns[selected];
  const commonest = (column?.values ?? column?.mostFrequent)?.[0];
  const fields = columnFields(table, linkage, onOpenRows);
  useCommands({
    ...listMoves(columns.length, selected, onSelect),
    largestBlock:
      column &&
      commonest &&
      (() => onOpenRows(blockRows(linkage, [{ column: column.name }], [commonest.value]))),
  });
  return (
    <div className="linkage-columns">
      <LineTable
        label="Columns"
        fields={fields}
        lines={columns}
        selected={selected}
        cells={(line) => fields.map(({ cell }) => cell(line))}
        onOpen={onSelect}
      />
      {column && (
        <FrequencyDetail key={column.name} column={column} linkage={linkage} onOpenRows={onOpenRows} />
      )}
    </div>
  );
}
