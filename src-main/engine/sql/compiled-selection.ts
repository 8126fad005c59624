/** A column's cell is at fault in the selected rows where `condition` holds. */
export interface Mark {
  column: string;
  condition: string;
  /** SQL for the likely right value as text, which is null where none is safe. */
  suggestion?: string;
}

/** A selection as SQL over a relation named `data`. */
export interface CompiledSelection {
  condition: string;
  /** What comes before the row number in the rows' order. */
  order: string[];
  marks: Mark[];
}

export function marking(
  columns: readonly string[],
  condition: string,
  order: string[] = [],
): CompiledSelection {
  return { condition, order, marks: columns.map((column) => ({ column, condition })) };
}
