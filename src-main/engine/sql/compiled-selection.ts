/** A selection as SQL over a relation named `data`. */
export interface CompiledSelection {
  condition: string;
  /** What comes before the row number in the rows' order. */
  order: string[];
  /** The cells at fault: a column is marked in the rows where its condition holds. */
  marks: { column: string; condition: string }[];
}

export function marking(
  columns: readonly string[],
  condition: string,
  order: string[] = [],
): CompiledSelection {
  return { condition, order, marks: columns.map((column) => ({ column, condition })) };
}
