import type { RowsRequest } from "../../src-shared/schema/rows.ts";
import { useWorkspace } from "./use-window.ts";

type Sort = RowsRequest["sort"];

/** The order of the Rows page, which outlasts a visit. Other files or reading options may lack its column, and drop it. */
export function useRowsSort(fingerprint: string): [Sort, (sort: Sort) => void] {
  const [{ rowsSort, setup }, dispatch] = useWorkspace();
  const of = JSON.stringify([fingerprint, setup.read]);
  return [
    rowsSort?.of === of ? rowsSort.sort : undefined,
    (sort) => dispatch({ type: "rows-sorted", rowsSort: { of, sort } }),
  ];
}
