import { sum } from "d3-array";
import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import { FILE_INDEX, ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileRows, JointLoad } from "../format.ts";
import { mayBeBelowTable } from "../layout/below-table.ts";
import { mayRepeatSql } from "../layout/header-repeats.ts";
import { encodingGuessed, withUtf8File } from "./decode-text.ts";
import type { InspectedText } from "./load-rows.ts";
import { hasMisreadHazard } from "./misread-hazards.ts";
import { isEmptyRow, type CsvShape } from "./read-csv-sql.ts";
import { placingByRereading } from "./record-lines.ts";
import { ROWS_COMPARED, selectRows, startsAsExpected } from "./strict-load.ts";

const DUCKDB_OWN_NAME = /^(rowid|file_index)$/i;

/** A small well-formed file, which one query can load along with others of its layout. */
export class PlainFile implements JointLoad {
  readonly kind: string;

  private constructor(
    private readonly text: InspectedText,
    private readonly shape: CsvShape,
  ) {
    const { dialect, width, comments } = text.layout;
    this.kind = JSON.stringify([
      shape,
      dialect,
      width,
      comments,
      text.encoding.startsWith("utf-") || text.encoding,
    ]);
  }

  static of({ database }: Job, text: InspectedText): PlainFile | undefined {
    const { file, layout, shape } = text;
    if (
      shape === null ||
      file.bytes > database.thresholds.mostJointLoadBytes ||
      layout.width === 1 ||
      layout.header.underHeader > 0
    )
      return undefined;
    return shape.names.some((name) => DUCKDB_OWN_NAME.test(name)) ? undefined : new PlainFile(text, shape);
  }

  async load(job: Job, members: PlainFile[]): Promise<FileRows | null> {
    const texts = members.map(({ text }) => text);
    const table = job.scratch.newTable("text");
    // Whatever stopped it, loading the files one by one either reads past it or names it.
    const counts = await withUtf8Files(job, texts, [], async (paths) => {
      for (const path of paths) if (await hasMisreadHazard(job, path, this.text.layout.dialect)) return null;
      const rows = selectRows(paths, this.text.layout, this.shape, [`file_index::INTEGER AS ${FILE_INDEX}`]);
      await job.runWatched(`CREATE TABLE ${table} AS ${rows}`);
      return countIfPlain(job, table, texts);
    }).catch(() => null);
    if (counts === null) await job.scratch.drop([table]);
    job.stopIfCancelled();
    if (counts === null) return null;
    return {
      ...{ rowCount: sum(counts), complete: true, loaded: true, malformed: null, totals: null, notes: [] },
      relation: `(SELECT *, rowid + 1 AS ${ROW_NUMBER} FROM ${table})`,
      columns: this.text.columns,
      placings: texts.map((text, member) => placingByRereading(text, counts[member] ?? 0)),
      limits: encodingGuessed(this.text.encoding, this.text.options.encoding),
    };
  }
}

function withUtf8Files<T>(
  job: Job,
  texts: InspectedText[],
  paths: string[],
  use: (paths: string[]) => Promise<T>,
): Promise<T> {
  const next = texts[paths.length];
  if (next === undefined) return use(paths);
  return withUtf8File(job, next.file, next.encoding, (path) =>
    withUtf8Files(job, texts, [...paths, path], use),
  );
}

/** Each file's rows. Null unless each starts as its head does, and has no empty row, second header, total or note. */
async function countIfPlain(job: Job, table: string, texts: InspectedText[]): Promise<number[] | null> {
  const names = texts[0]?.columns.map(({ name }) => name) ?? [];
  const ends = texts.map((): (string | null)[][] => []);
  const lasts: number[] = [];
  await job.stream(
    `WITH spans AS (SELECT ${FILE_INDEX} AS member, min(rowid) AS first, max(rowid) AS last FROM ${table} GROUP BY 1)
     SELECT ${FILE_INDEX}, rowid + 1, ${names.map(quoteName).join(", ")} FROM ${table}
     WHERE rowid IN (SELECT unnest(list_append(range(first, least(first + ${ROWS_COMPARED}, last + 1)), last)) FROM spans)
     ORDER BY rowid`,
    ([members = [], numbers = [], ...columns]) => {
      members.forEach((member, row) => {
        ends[Number(member)]?.push(columns.map((cells) => cells[row] as string | null));
        lasts[Number(member)] = Number(numbers[row]);
      });
    },
  );
  const isPlain = ({ layout }: InspectedText, member: number): boolean => {
    const rows = ends[member] ?? [];
    return (
      startsAsExpected(rows.slice(0, ROWS_COMPARED), layout) &&
      !mayBeBelowTable((rows.at(-1) ?? []).map((cell) => cell ?? ""))
    );
  };
  const isOdd = `${isEmptyRow(names)} OR ${mayRepeatSql(texts[0]?.layout.header.block ?? [], names)}`;
  if (!texts.every(isPlain) || (await job.all(`SELECT 1 FROM ${table} WHERE ${isOdd} LIMIT 1`)).length > 0)
    return null;
  return lasts.map((last, member) => last - (lasts[member - 1] ?? 0));
}
