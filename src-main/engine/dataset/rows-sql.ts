import type { RowsRequest } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";
import { shownSql } from "../rows/shown-sql.ts";
import { comparedColumns } from "../sql/compile-selection.ts";
import type { SourceColumn } from "../sql/stored-column.ts";
import { tableColumn, type TableColumn } from "../sql/typed-rows.ts";
import type { RowSupply } from "../table/row-supply.ts";
import { comparedByFilters, filteringBy } from "../table/scope.ts";
import { readableColumns, withColumns } from "../table/table.ts";

/** Reads nothing: the types come from the read that the request belongs to, or else from the first rows. */
export async function rowsSql(job: Job, supply: RowSupply, request: RowsRequest): Promise<string> {
  const { setup, fingerprint, selection } = request;
  const opened = await supply.opened(job, setup.read);
  const past = supply.pastRead(fingerprint, setup);
  const browsed = past ?? supply.pastRead(fingerprint, { ...setup, filters: undefined });
  const compared = [...comparedColumns(selection), ...comparedByFilters(setup)];
  const typed = async (stored: SourceColumn): Promise<TableColumn> => {
    const isCompared = compared.includes(stored.name);
    return (
      browsed?.types.known(stored, isCompared) ??
      (await opened.typed(job, stored.name, isCompared)) ??
      tableColumn(stored, null)
    );
  };
  const columns: TableColumn[] = [];
  for (const stored of browsed ? readableColumns(browsed) : opened.source.columns)
    columns.push(await typed(stored));
  const rows = past
    ? withColumns(past, columns)
    : { stored: "data", columns, missingInFiles: opened.source.structure.missingInFiles };
  const filtering = past ? past.filtering : filteringBy(columns, setup);
  return shownSql(opened.source, rows, request, { sampled: past?.precision === "sampled", filtering });
}
