import type { ColumnTrend } from "../../../src-shared/schema/segments.ts";
import { TREND_MEASURES, type TrendMeasure } from "../../../src-shared/segments/rates.ts";
import { FrequencyTable } from "../db/frequency-table.ts";
import type { Job } from "../db/job.ts";
import { columnsPerTable } from "../db/shared-tables.ts";
import { quoteName } from "../db/sql.ts";
import { isInstant } from "../db/types.ts";
import { groupColumn, keepColumn, rowsWhere, type GroupedColumn } from "../measure/frequencies.ts";
import type { RowsToMeasure } from "../measure/measure-table.ts";
import { valueSql } from "../rows/table.ts";
import { canBeInfinite, isFinite, testCondition } from "../rows/value-condition.ts";
import type { SourceColumn } from "../sources/source.ts";
import type { Cutter, SegmentKey } from "./cutter.ts";
import { quantilesSql } from "./quantiles-sql.ts";

// A sum's last digits depend on the order in which threads add.
const MEAN_DIGITS = 12;

/** Measures each column by segment, within the one pass that groups the column for its profile. */
export class ColumnTrends {
  readonly found = new Map<string, ColumnTrend>();

  private constructor(
    private readonly job: Job,
    private readonly rows: RowsToMeasure,
    private readonly cutter: Cutter,
    private readonly positions: Map<SegmentKey, number>,
    /** A table of each row's segment, in the rows' order. */
    private readonly keyTable: string | null,
  ) {}

  static async start(
    job: Job,
    rows: RowsToMeasure,
    { cutter, places }: { cutter: Cutter; places: string },
    keys: SegmentKey[],
    tables: string[],
  ): Promise<ColumnTrends> {
    const positions = new Map(keys.map((key, position) => [key, position]));
    const { column } = cutter;
    const isStoredTime = column?.reading === null && isInstant(column.type) && !column.type.includes("ZONE");
    // Text is parsed once, and a file's column decoded once, and not again for every column.
    const keyTable = column && !(rows.inMemory && isStoredTime) ? job.database.newName("segments") : null;
    if (keyTable !== null) {
      tables.push(keyTable);
      await job.run(
        `CREATE TABLE ${keyTable} AS SELECT ${cutter.segment("place")} AS segment FROM ${places}`,
      );
    }
    return new ColumnTrends(job, rows, cutter, positions, keyTable);
  }

  /** Takes the place of `groupColumn`, and for a varied column of `keepColumn`. */
  readonly group = async (
    stored: SourceColumn,
    isVaried: boolean,
    tables: string[],
  ): Promise<GroupedColumn> => {
    const { job, rows } = this;
    // With few rows a second pass costs less than the queries that columns save by sharing a table.
    if (isVaried || (rows.inMemory && columnsPerTable(rows) > 1)) {
      const column = await (isVaried ? keepColumn : groupColumn)(job, rows, stored, tables);
      const kept = `(${this.splitSql(column.counts.rowValues)})`;
      await this.measure(
        column,
        column.counts.isGrouped ? typedSplit(column, `(${this.splitStored(stored)})`) : kept,
        rows.count,
      );
      return column;
    }
    const [split, summed] = [job.database.newName("split"), job.database.newName("frequencies")];
    tables.push(split, summed);
    const size = await job.run(`CREATE TABLE ${split} AS ${this.splitStored(stored)}`);
    // Each value of the grain's own column is in one segment, so there is nothing to add up.
    const isSummed = stored.name === this.cutter.column?.name && stored.typing === "none";
    if (!isSummed)
      await job.run(`CREATE TABLE ${summed} AS SELECT value, sum(n)::BIGINT AS n FROM ${split} GROUP BY 1`);
    const column = await groupColumn(
      job,
      rows,
      stored,
      tables,
      FrequencyTable.existing(job, isSummed ? split : summed),
    );
    await this.measure(column, typedSplit(column, split), size);
    if (!isSummed) await job.drop([split]);
    return column;
  };

  private splitStored({ name }: SourceColumn): string {
    const value = `${quoteName(name)} AS value`;
    if (this.keyTable !== null) return this.splitSql(`(SELECT ${value} FROM ${this.rows.stored})`);
    return countedSql(`(SELECT ${value}, ${this.segmentSql()} FROM ${this.rows.stored})`);
  }

  /** `values` has a row for each of the rows, in their order. */
  private splitSql(values: string): string {
    return countedSql(
      `${values} POSITIONAL JOIN ${this.keyTable ?? `(SELECT ${this.segmentSql()} FROM ${this.rows.stored})`}`,
    );
  }

  private segmentSql(): string {
    return `${this.cutter.segment(this.cutter.place(valueSql))} AS segment`;
  }

  /** `typed` counts the column's values by segment, in about `size` rows. */
  private async measure(column: GroupedColumn, typed: string, size: number): Promise<void> {
    const aggregates = aggregatesOf(column);
    const finite = `(SELECT segment, value::DOUBLE AS value, n FROM typed WHERE ${isFinite("value", column)})`;
    const medians = `(${quantilesSql(finite, [0.5], this.rows.count / size)}) medians`;
    const numeric = column.category === "number";
    const measures = TREND_MEASURES.filter(
      (measure) => measure in aggregates || (numeric && measure === "median"),
    );
    const figures = measures.map((measure) =>
      new Array<number | null>(this.positions.size).fill(
        measure === "mean" || measure === "median" ? null : 0,
      ),
    );
    await this.job.stream(
      `WITH typed AS ${typed}, totals AS (
         SELECT segment, ${Object.entries(aggregates)
           .map(([name, sql]) => `${sql} AS "${name}"`)
           .join(",\n")}
         FROM typed GROUP BY segment
       )
       SELECT ${this.cutter.output("totals.segment")},
              ${measures.map((measure) => (measure === "median" ? "quantiles[1]" : `"${measure}"`)).join(", ")}
       FROM totals ${numeric ? `LEFT JOIN ${medians} ON totals.segment IS NOT DISTINCT FROM medians.segment` : ""}`,
      ([segments = [], ...outputs]) => {
        segments.forEach((segment, row) => {
          const position = this.positions.get(this.cutter.key(segment));
          figures.forEach((each, index) => {
            const figure = outputs[index]?.[row];
            if (position !== undefined && Number.isFinite(figure)) each[position] = Number(figure) + 0;
          });
        });
      },
    );
    const of = (measure: TrendMeasure): (number | null)[] | null =>
      figures[measures.indexOf(measure)] ?? null;
    const counts = (measure: TrendMeasure): number[] | null => {
      const all = of(measure)?.map(Number);
      return all?.slice(0, all.findLastIndex((count) => count > 0) + 1) ?? null;
    };
    this.found.set(column.name, {
      column: column.name,
      ...{ missing: counts("missing"), empty: counts("empty"), blank: counts("blank") },
      ...{ nonFinite: counts("nonFinite"), distinct: counts("distinct") },
      mean: of("mean")?.map((mean) => (mean === null ? null : Number(mean.toPrecision(MEAN_DIGITS)))) ?? null,
      median: of("median"),
    });
  }
}

function countedSql(cells: string): string {
  return `SELECT value, segment, count(*) AS n FROM ${cells} GROUP BY ALL`;
}

/** From a count of the stored values by segment. */
function typedSplit(column: GroupedColumn, split: string): string {
  const value = column.reading?.sql("written.value") ?? "written.value";
  return column.storedIdentifies
    ? `(SELECT segment, ${value} AS value, n FROM ${split} written)`
    : `(SELECT segment, ${value} AS value, sum(n)::BIGINT AS n FROM ${split} written GROUP BY 1, 2)`;
}

function aggregatesOf(column: GroupedColumn): Partial<Record<TrendMeasure, string>> {
  const passing = (test: "empty" | "blank" | "non-finite"): string =>
    rowsWhere(testCondition(test, column, "value"));
  const finite = isFinite("value", column);
  return {
    missing: rowsWhere("value IS NULL"),
    distinct: "count(value)",
    ...(column.category === "text" && { empty: passing("empty"), blank: passing("blank") }),
    ...(canBeInfinite(column) && { nonFinite: passing("non-finite") }),
    ...(column.category === "number" && {
      mean: `fsum(CASE WHEN ${finite} THEN value::DOUBLE * n END) / ${rowsWhere(finite)}`,
    }),
  };
}
