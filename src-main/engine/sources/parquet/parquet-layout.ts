import type { Job } from "../../db/job.ts";
import { pathList } from "../../db/quote.ts";
import { FILE_INDEX, ROW_NUMBER } from "../../sql/stored-column.ts";
import { flattenStructs, type FlatColumns } from "../flatten-structs.ts";
import type { LocalFile, Scan, ScannedFile } from "../format.ts";
import { assertColumnCount } from "../limits.ts";
import { holds, nodesTo, schemaTree, type SchemaElement } from "./schema-tree.ts";

/** A column of decimals with more than 38 digits. `keys` lead to it through the structs that hold it. */
export interface WideDecimal {
  name: string;
  keys: string[];
  scale: number;
}

/** What every Parquet file with one schema shares. */
export interface ParquetLayout extends Pick<FlatColumns, "columns" | "repeatedNames"> {
  scan: Scan;
  portableSql(path: string): string;
  /** The names of the columns that hold INT96 times. */
  int96: string[];
  wideDecimals: WideDecimal[];
  /** The names of the lists and maps that hold wide decimals. */
  rounded: string[];
}

export async function parquetLayout(
  job: Job,
  file: LocalFile,
  schema: SchemaElement[],
  arrowSchema: string | null,
  int96AsNanoseconds: boolean,
): Promise<ParquetLayout> {
  const readParquet = (paths: string[]): string =>
    `read_parquet(${pathList(paths)}, hive_partitioning = false${int96AsNanoseconds ? ", int96_as = 'timestamp_ns'" : ""})`;
  const tree = schemaTree(schema);
  assertColumnCount(file.name, tree.length);
  const described = await job.describe(readParquet([file.path]));
  // Columns go by position, so that none can hide DuckDB's own file_row_number or file_index.
  const stored = described.map(({ name, type }, index) => ({
    name: tree[index]?.name ?? name,
    type,
    sql: `c${index}`,
  }));
  const alias = `stored(${stored.map(({ sql }) => sql).join(", ")})`;
  const { columns, repeatedNames, select, positions } = await flattenStructs(job, file.name, stored);
  const asStored = columns.every(
    ({ name, type }, at) => name === described[at]?.name && type === described[at].type,
  );
  // A star is planned in half the time of a list of names.
  const takesStar = asStored && !columns.some(({ name }) => /^(file_row_number|file_index)$/i.test(name));
  const places = columns.map(({ name }, at) => {
    const nodes = nodesTo(tree, positions[at] ?? []);
    return {
      name,
      keys: nodes.map((node) => node.name),
      node: nodes.length === positions[at]?.length ? nodes.at(-1) : undefined,
    };
  });
  const leaves = places.map(({ node }) => node?.leaf ?? null);
  const wide = places.filter(({ node }) => holds(node, ({ wideScale }) => wideScale !== null));
  const units = await durationUnits(arrowSchema, positions);
  return {
    columns: columns.map((column, at) =>
      units[at] !== undefined && column.type.startsWith("BIGINT") ? { ...column, unit: units[at] } : column,
    ),
    repeatedNames,
    int96: places.filter(({ node }) => holds(node, ({ isInt96 }) => isInt96)).map(({ name }) => name),
    wideDecimals: wide.flatMap(({ name, keys, node }) =>
      node?.leaf === null ? [] : { name, keys, scale: node?.wideScale ?? 0 },
    ),
    rounded: wide.filter(({ node }) => node?.leaf === null).map(({ name }) => name),
    portableSql: (path) =>
      asStored ? readParquet([path]) : `(SELECT ${select} FROM ${readParquet([path])} AS ${alias})`,
    scan: {
      relation: (files) => `(
        SELECT ${takesStar ? "*" : select},
          file_row_number + ${perFile(files, (scanned) => scanned.rowsBefore + 1, "BIGINT")} AS ${ROW_NUMBER},
          ${perFile(files, (scanned) => scanned.index, "INTEGER")} AS ${FILE_INDEX}
        FROM ${readParquet(files.map(({ path }) => path))}${takesStar ? "" : ` AS ${alias}`})`,
      statistics: (paths) => statistics(paths, leaves),
    },
  };
}

async function durationUnits(
  arrowSchema: string | null,
  positions: number[][],
): Promise<(string | undefined)[]> {
  if (arrowSchema === null) return [];
  const { storedUnits } = await import("./stored-units.ts");
  return storedUnits(Buffer.from(arrowSchema, "base64"), positions);
}

function perFile(files: ScannedFile[], value: (file: ScannedFile) => number, type: string): string {
  const values = files.map(value).join(", ");
  return files.length === 1 ? `${values}::${type}` : `('[${values}]'::${type}[])[file_index::BIGINT + 1]`;
}

function statistics(paths: string[], leaves: (number | null)[]): string {
  // Writers may shorten the extremes of text, and only newer ones say whether they did.
  const exact = (side: string): string =>
    `CASE WHEN coalesce(${side}_is_exact, type <> 'BYTE_ARRAY') AND type <> 'INT96' THEN stats_${side}_value END`;
  return `
    SELECT list_position([${leaves.map((leaf) => leaf ?? -1).join(", ")}], column_id) - 1 AS position,
      num_values AS "values", stats_null_count AS nulls, ${exact("min")} AS low, ${exact("max")} AS high
    FROM parquet_metadata(${pathList(paths)})`;
}
