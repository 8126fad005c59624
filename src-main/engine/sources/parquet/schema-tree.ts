/** A line of a Parquet footer's schema, which lists a tree depth first. */
export type SchemaElement = [name: string, children: number | null, repetition: string | null];

export interface SchemaNode {
  name: string;
  children: SchemaNode[];
  /** Its number among the stored columns, for a node that holds one value a row. */
  leaf: number | null;
}

/** The file's columns, under the names as written: DuckDB renames those that repeat. */
export function schemaTree(elements: SchemaElement[]): SchemaNode[] {
  let next = 0;
  let leaves = 0;

  function readNode(): SchemaNode {
    const [name, count, repetition] = elements[next++] ?? ["", 0, null];
    const children = Array.from({ length: count ?? 0 }, readNode);
    const leaf = children.length === 0 ? leaves++ : null;
    return { name, children, leaf: repetition === "REPEATED" ? null : leaf };
  }

  return readNode().children;
}

export function leafAt(nodes: SchemaNode[], [index = 0, ...rest]: number[]): number | null {
  const node = nodes[index];
  if (node === undefined) return null;
  return rest.length === 0 ? node.leaf : leafAt(node.children, rest);
}
