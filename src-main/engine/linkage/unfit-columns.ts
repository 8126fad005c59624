import { isList } from "../db/types.ts";
import type { SourceColumn } from "../sql/stored-column.ts";
import type { Table } from "../table/table.ts";

/** As one text, two lists that share an item would make no pair, where a matcher would compare them. */
const HOLDS_LISTS = "it holds lists, and blocking needs one value in each row";

/** The columns that cannot be blocked on, each with the reason. */
export function unfitColumns({ types }: Table, columns: readonly SourceColumn[]): Map<string, string> {
  const lists = columns.filter(({ type }) => isList(type));
  return new Map([...lists.map(({ name }) => [name, HOLDS_LISTS] as const), ...types.unreadable]);
}
