import { allSettled, mapFewAtOnce } from "./all-settled.ts";

const MANY_COLUMNS = 100;
const MOST_SHARING_COLUMNS = 1000;
const MOST_SHARED_CELLS = 3_500_000;
const MOST_ROWS_TO_SHARE = 50_000;

/** The size of the rows in hand, as far as it is known. */
export interface Extent {
  count?: number;
  chosen?: readonly unknown[];
  /** False when each query goes to the source's files. */
  inMemory?: boolean;
}

/** How many columns share one table. Planning a query takes longer the wider the rows, so wide ones share even when long. */
export function columnsPerTable({ count = Infinity, chosen = [] }: Extent): number {
  if (count === 0 || (count > MOST_ROWS_TO_SHARE && chosen.length <= MANY_COLUMNS)) return 1;
  return Math.max(1, Math.min(MOST_SHARING_COLUMNS, Math.floor(MOST_SHARED_CELLS / count)));
}

/** Maps columns a few tables at a time. Those that will share a table start together, so that they ask together. */
export async function mapByTable<Column extends { type: string }, Result>(
  rows: Extent,
  columns: readonly Column[],
  map: (column: Column) => Promise<Result>,
  atOnce?: number,
): Promise<Result[]> {
  const most = columnsPerTable(rows);
  const filling = new Map<string, [number, Column][]>();
  const groups: [number, Column][][] = [];
  for (const [index, column] of columns.entries()) {
    let group = filling.get(column.type);
    if (group === undefined || group.length === most) groups.push((group = []));
    group.push([index, column]);
    filling.set(column.type, group);
  }
  const results: Result[] = [];
  await mapFewAtOnce(
    groups,
    (group) => allSettled(group.map(async ([index, column]) => (results[index] = await map(column)))),
    atOnce,
  );
  return results;
}
