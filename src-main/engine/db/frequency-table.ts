import { bisectLeft, bisectRight } from "d3-array";
import { countNumbers, type CountedNumbers } from "./count-numbers.ts";
import type { Job } from "./job.ts";
import { readDoubles } from "./read-vectors.ts";
import { storeValues, valuesSql, type StoredColumn, type StoredValues } from "./stored-values.ts";
import { askTogether } from "./together.ts";

/** What one query gets to answer a question for the columns that ask it. */
interface Asking {
  cols: number[];
  from: string;
  /** "col," if it has to keep the columns apart. */
  key: string;
}

/**
 * One column's distinct values and their counts, null among them. Columns that share a table share its queries.
 * Where grouping would save little, the rows stand in for the table, and only what a question picks is grouped.
 */
export class FrequencyTable {
  private readonly stored: StoredValues;
  private readonly col: number;

  constructor(
    private readonly job: Job,
    { stored, col }: StoredColumn,
  ) {
    [this.stored, this.col] = [stored, col];
  }

  static existing(job: Job, relation: string): FrequencyTable {
    return new FrequencyTable(job, { stored: { relation, shared: false }, col: 0 });
  }

  /** A table name or a query in brackets, of `value` and `n`. */
  get relation(): string {
    const values = valuesSql(this.stored, [this.col], true);
    return this.stored.shared ? `(SELECT value, n FROM ${values})` : values;
  }

  /** Of one that is not grouped: a query in brackets of each row's `value`, in the rows' order. */
  get rowValues(): string {
    return `(SELECT value FROM ${valuesSql(this.stored, [this.col], false)})`;
  }

  get isGrouped(): boolean {
    return this.stored.cells === undefined;
  }

  async size(): Promise<number> {
    if (this.isGrouped && !this.stored.shared) return this.storedRows();
    return (await this.aggregate<{ size: number }>({ size: "count(*)" })).size;
  }

  /** Frees a large table early. A shared one is small, and goes with the rest. */
  async release(): Promise<void> {
    if (this.isGrouped && !this.stored.shared) await this.job.drop([this.stored.relation]);
  }

  /** The table of an expression of `value`. */
  regroup(expression: string, tables: string[]): Promise<FrequencyTable> {
    return this.ask(`regroup ${expression}`, false, async ({ cols, from, key }) => {
      const query = `SELECT ${key} value, sum(n)::BIGINT AS n FROM (SELECT ${key} ${expression} AS value, n FROM ${from}) GROUP BY ALL`;
      const stored = await storeValues(this.job, query, this.stored.shared, tables);
      return cols.map((col) => new FrequencyTable(this.job, { stored, col }));
    });
  }

  /** Aggregates by name, over the values that meet `where`. They may use `derived`: expressions of `value`, computed once. */
  aggregate<Row extends object>(
    aggregates: Record<keyof Row, string>,
    { derived = {}, where = "true", grouped = true }: AggregateOptions = {},
  ): Promise<Row> {
    const named = (parts: Record<string, string>): string[] =>
      Object.entries(parts).map(([name, sql]) => `${sql} AS "${name}"`);
    const [outputs, inputs] = [named(aggregates).join(",\n"), ["*", ...named(derived)].join(", ")];
    return this.ask(outputs + inputs + where, grouped, async ({ cols, from, key }) => {
      const sql = `SELECT ${key} ${outputs} FROM (SELECT ${inputs} FROM ${from} WHERE ${where}) ${key && "GROUP BY col"}`;
      return (await this.rowsByColumn<Row>(cols, sql)).map(([row = {}]) => row as Row);
    });
  }

  /** The first rows that meet a condition, in an order. In none, they are any few, and `n` may be too low. */
  first<Row extends object>(
    outputs: string,
    where: string,
    order: string | null,
    limit: number,
  ): Promise<Row[]> {
    const ordered = order === null ? "" : `ORDER BY ${order}`;
    return this.ask(`${outputs} ${where} ${ordered} ${limit}`, order !== null, ({ cols, from, key }) => {
      const found = key
        ? `SELECT *, row_number() OVER (PARTITION BY col ${ordered}) AS place FROM ${from} WHERE ${where} QUALIFY place <= ${limit} ORDER BY place`
        : `FROM ${from} WHERE ${where} ${ordered} LIMIT ${limit}`;
      return this.rowsByColumn<Row>(cols, `SELECT ${key} ${outputs} FROM (${found})`);
    });
  }

  /** A number of each value that is not null, in ascending order, with the counts. Without `pools`, equal numbers may stay apart. */
  sorted(number: (value: string) => string, pools: boolean): Promise<CountedNumbers> {
    if (!this.isGrouped) return this.countedInNode(number);
    const x = number("value");
    return this.ask(`sorted ${x} ${pools}`, true, async ({ cols, from, key }) => {
      const points = `SELECT ${key} ${x} AS x, ${pools ? "sum(n)" : "n"} AS n FROM ${from} WHERE value IS NOT NULL ${pools ? "GROUP BY ALL" : ""}`;
      const sql = `SELECT x::DOUBLE, n::DOUBLE ${key && ", col::DOUBLE"} FROM (${points}) ORDER BY ${key} x`;
      const most = await this.storedRows();
      const [values = new Float64Array(), counts = values, owners] = await readDoubles(this.job, sql, most);
      return cols.map((col) => {
        if (owners === undefined) return { values, counts };
        const [start, end] = [bisectLeft(owners, col), bisectRight(owners, col)];
        return { values: values.subarray(start, end), counts: counts.subarray(start, end) };
      });
    });
  }

  private async countedInNode(number: (value: string) => string): Promise<CountedNumbers> {
    const { stored, job } = this;
    const read = async (outputs: string[]): Promise<Float64Array[]> =>
      readDoubles(job, `SELECT ${outputs.join(", ")} FROM ${stored.relation}`, await this.storedRows());
    const output = `(${number(stored.cells?.[this.col] ?? "")})::DOUBLE`;
    const numbers = await askTogether<string, Float64Array | undefined>(
      stored,
      "numbers",
      output,
      read,
      stored.shared ? Infinity : 1,
    );
    return countNumbers(job, numbers ?? new Float64Array());
  }

  private async storedRows(): Promise<number> {
    const { stored, job } = this;
    return (stored.rows ??= (await job.one<{ n: number }>(`SELECT count(*) AS n FROM ${stored.relation}`)).n);
  }

  private ask<Result>(
    question: string,
    grouped: boolean,
    run: (asking: Asking) => Promise<Result[]>,
  ): Promise<Result> {
    const { stored } = this;
    const runFor = (cols: number[]): Promise<Result[]> =>
      run({ cols, from: valuesSql(stored, cols, grouped), key: stored.shared ? "col," : "" });
    return askTogether(stored, `${grouped} ${question}`, this.col, runFor, stored.shared ? Infinity : 1);
  }

  private async rowsByColumn<Row extends object>(cols: number[], sql: string): Promise<Row[][]> {
    const byColumn = new Map(cols.map((col) => [col, [] as Row[]]));
    for (const { col = this.col, ...row } of await this.job.all<Row & { col?: number }>(sql))
      byColumn.get(col)?.push(row as Row);
    return cols.map((col) => byColumn.get(col) ?? []);
  }
}

interface AggregateOptions {
  derived?: Record<string, string>;
  where?: string;
  /** False when the aggregates would be the same if a value came more than once, as sums of `n` and extremes are. */
  grouped?: boolean;
}
