import type { Job } from "../../db/job.ts";
import { pathList } from "../../db/quote.ts";
import { FILE_INDEX } from "../../sql/stored-column.ts";
import type { FileTable, Format, LocalFile } from "../format.ts";
import { badSource, damaged } from "../source-errors.ts";
import { parquetLayout, type ParquetLayout } from "./parquet-layout.ts";
import type { SchemaElement } from "./schema-tree.ts";

export const parquetFormat: Format = {
  inspectTogether,
  async inspect(job, file) {
    const [table] = await inspectTogether(job, [file]);
    if (table === undefined) throw badSource(`${file.name} has no Parquet footer. Export it again.`);
    return table;
  },
};

interface Footer {
  path: string;
  rows: number;
  /** The schema as JSON, equal for files that one scan can read. */
  schema: string;
}

async function inspectTogether(job: Job, files: LocalFile[]): Promise<FileTable[]> {
  try {
    const footers = await readFooters(job, files);
    const layouts = new Map<string, ParquetLayout>();
    const tables: FileTable[] = [];
    for (const file of files) {
      const footer = footers.get(withSlashes(file.path));
      if (footer === undefined) throw new Error("No footer was read.");
      const layout =
        layouts.get(footer.schema) ??
        (await parquetLayout(job, file, JSON.parse(footer.schema) as SchemaElement[]));
      layouts.set(footer.schema, layout);
      tables.push(parquetTable(file, layout, footer.rows));
    }
    return tables;
  } catch (error) {
    throw damaged(files[0]?.name ?? "The file", "Parquet", error);
  }
}

async function readFooters(job: Job, files: LocalFile[]): Promise<Map<string, Footer>> {
  const paths = pathList(files.map(({ path }) => path));
  const footers = await job.all<Footer>(`
    SELECT file_name AS path, num_rows AS rows, schema
    FROM parquet_file_metadata(${paths})
    JOIN (
      SELECT file_name,
        '[' || string_agg(
          json_array(name, num_children, repetition_type, type, duckdb_type)::VARCHAR, ',' ORDER BY column_id
        ) || ']' AS schema
      FROM parquet_schema(${paths})
      GROUP BY file_name
    ) USING (file_name)`);
  return new Map(footers.map((footer) => [withSlashes(footer.path), footer]));
}

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

function parquetTable(file: LocalFile, layout: ParquetLayout, rowCount: number): FileTable {
  const { columns, repeatedNames, scan } = layout;
  return {
    read: { format: "parquet", notes: [] },
    columns,
    repeatedNames,
    rowCount,
    portableSql: layout.portableSql(file.path),
    scan,
    rows(_job, limit = Infinity) {
      const whole = scan.relation([{ path: file.path, index: 0, rowsBefore: 0 }]);
      const complete = rowCount <= limit;
      return Promise.resolve({
        relation: `(SELECT * EXCLUDE (${FILE_INDEX}) FROM ${whole}${complete ? "" : ` LIMIT ${limit}`})`,
        columns,
        rowCount: Math.min(rowCount, limit),
        complete,
        loaded: false,
        malformed: null,
        totals: null,
        notes: [],
        tables: [],
      });
    },
  };
}
