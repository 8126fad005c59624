/** A line of a Parquet footer's schema, which lists a tree depth first. */
export type SchemaElement = [
  name: string,
  children: number | null,
  repetition: string | null,
  storedType?: string | null,
  duckdbType?: string | null,
  precision?: number | null,
  scale?: number | null,
];

const DECIMAL_DIGITS = 38;

export interface SchemaNode {
  name: string;
  children: SchemaNode[];
  /** Its number among the stored columns, for a node that holds one value a row. */
  leaf: number | null;
  isInt96: boolean;
  /** Set for a decimal that has more digits than DuckDB's own. */
  wideScale: number | null;
}

/** The file's columns, under the names as written: DuckDB renames those that repeat. */
export function schemaTree(elements: SchemaElement[]): SchemaNode[] {
  let next = 0;
  let leaves = 0;

  function readNode(): SchemaNode {
    const [name, count, repetition, storedType, duckdbType, precision, scale] = elements[next++] ?? [
      "",
      0,
      null,
    ];
    const children = Array.from({ length: count ?? 0 }, readNode);
    const leaf = children.length === 0 ? leaves++ : null;
    const isWide = duckdbType === "DOUBLE" && storedType !== "DOUBLE" && (precision ?? 0) > DECIMAL_DIGITS;
    return {
      name,
      children,
      leaf: repetition === "REPEATED" ? null : leaf,
      isInt96: storedType === "INT96",
      wideScale: isWide ? (scale ?? 0) : null,
    };
  }

  return readNode().children;
}

/** The nodes that lead to a column, from the outermost. */
export function nodesTo(nodes: SchemaNode[], [index, ...rest]: number[]): SchemaNode[] {
  const node = index === undefined ? undefined : nodes[index];
  return node === undefined ? [] : [node, ...nodesTo(node.children, rest)];
}

export function holds(node: SchemaNode | undefined, test: (node: SchemaNode) => boolean): boolean {
  return node !== undefined && (test(node) || node.children.some((child) => holds(child, test)));
}
