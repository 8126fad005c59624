import type { Job } from "../../db/job.ts";
import { pathList } from "../../db/quote.ts";
import { FILE_INDEX, ROW_NUMBER } from "../../sql/stored-column.ts";
import { flattenStructs, type FlatColumns } from "../flatten-structs.ts";
import type { LocalFile, Scan, ScannedFile } from "../format.ts";
import { assertColumnCount } from "../limits.ts";
import { leafAt, schemaTree, type SchemaElement } from "./schema-tree.ts";

/** What every Parquet file with one schema shares. */
export interface ParquetLayout extends Pick<FlatColumns, "columns" | "repeatedNames"> {
  scan: Scan;
  portableSql(path: string): string;
}

function readParquet(paths: string[]): string {
  return `read_parquet(${pathList(paths)}, hive_partitioning = false)`;
}

export async function parquetLayout(
  job: Job,
  file: LocalFile,
  schema: SchemaElement[],
): Promise<ParquetLayout> {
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
  const leaves = positions.map((position) => leafAt(tree, position));
  return {
    columns,
    repeatedNames,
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
