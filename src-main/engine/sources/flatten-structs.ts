import type { Job } from "../db/job.ts";
import { quoteName } from "../db/quote.ts";
import { isList } from "../db/types.ts";
import type { SourceColumn } from "../sql/stored-column.ts";
import { assertColumnCount } from "./limits.ts";
import { uniqueNames } from "./unique-names.ts";

export interface StoredColumn {
  name: string;
  type: string;
  sql: string;
}

export interface FlatColumns {
  columns: SourceColumn[];
  repeatedNames: string[][];
  /** The select list that gives the columns under their names. */
  select: string;
  /** For each column, its position among the stored columns, then within each struct that holds it. */
  positions: number[][];
}

/** Typed columns under unique names, with each field of a struct as a column such as `address.city`. */
export async function flattenStructs(
  job: Job,
  fileName: string,
  stored: StoredColumn[],
): Promise<FlatColumns> {
  const leaves: (StoredColumn & { position: number[] })[] = [];

  async function add(column: StoredColumn, position: number[]): Promise<void> {
    if (!column.type.startsWith("STRUCT(") || isList(column.type)) {
      assertColumnCount(fileName, leaves.push({ ...column, position }));
      return;
    }
    const fields = await job.describe(`(SELECT unnest(NULL::${column.type}))`);
    for (const [index, { name, type }] of fields.entries()) {
      const field = { name: `${column.name}.${name}`, type, sql: `(${column.sql}).${quoteName(name)}` };
      await add(field, [...position, index]);
    }
  }

  for (const [index, column] of stored.entries()) await add(column, [index]);
  const { names, repeatedNames } = uniqueNames(leaves.map(({ name }) => name));
  const named = leaves.map((leaf, index) => ({ ...leaf, name: names[index] ?? leaf.name }));
  return {
    columns: named.map(({ name, type }) =>
      isUntyped(type)
        ? { name, type: "VARCHAR", typing: "none", alsoFits: "any type" }
        : { name, type, typing: "none" },
    ),
    repeatedNames,
    select: named
      .map(({ name, type, sql }) => `${isUntyped(type) ? "NULL::VARCHAR" : sql} AS ${quoteName(name)}`)
      .join(", "),
    positions: leaves.map(({ position }) => position),
  };
}

/** Writers give a column that holds no value a type of its own. */
function isUntyped(type: string): boolean {
  return type === '"NULL"' || type === "NULL";
}
