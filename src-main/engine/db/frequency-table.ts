import { bisectLeft, bisectRight } from "d3-array";
import type { Job } from "./job.ts";
import { readDoubles } from "./read-doubles.ts";
import { columnsPerTable, type Extent } from "./shared-tables.ts";
import { quoteName } from "./sql.ts";
import { askTogether } from "./together.ts";

/** A table of (value, n). When columns share it, `col` tells them apart. */
interface Stored {
  name: string;
  shared: boolean;
  rows?: number;
}

/** One column's distinct values and their counts, null among them. Columns that share a table share its queries. */
export class FrequencyTable {
  private constructor(
    private readonly job: Job,
    private readonly stored: Stored,
    private readonly col: number,
  ) {}

  static existing(job: Job, name: string): FrequencyTable {
    return new FrequencyTable(job, { name, shared: false }, 0);
  }

  /** The one pass over a column's rows. The table that it makes is added to `tables`. */
  static group(
    job: Job,
    rows: Extent & { stored: string },
    column: { name: string; type: string },
    tables: string[],
  ): Promise<FrequencyTable> {
    const create = (names: string[]): Promise<FrequencyTable[]> => {
      const cols = [...names.keys()];
      const cells =
        names.length === 1
          ? `${names.join("")} AS value`
          : `unnest([${cols.join(", ")}]) AS col, unnest([${names.join(", ")}]) AS value`;
      const query = `SELECT *, count(*) AS n FROM (SELECT ${cells} FROM ${rows.stored}) GROUP BY ALL`;
      return FrequencyTable.create(job, query, cols, names.length > 1, tables);
    };
    const most = columnsPerTable(rows);
    return askTogether(tables, `${column.type} ${rows.stored}`, quoteName(column.name), create, most);
  }

  private static async create(
    job: Job,
    query: string,
    cols: number[],
    shared: boolean,
    tables: string[],
  ): Promise<FrequencyTable[]> {
    const stored: Stored = { name: job.database.newName("frequencies"), shared };
    tables.push(stored.name);
    stored.rows = await job.run(`CREATE TABLE ${stored.name} AS ${query}`);
    return cols.map((col) => new FrequencyTable(job, stored, col));
  }

  /** A table name or a query in brackets, of `value` and `n`. */
  get relation(): string {
    const { name, shared } = this.stored;
    return shared ? `(SELECT value, n FROM ${name} WHERE col = ${this.col})` : name;
  }

  async size(): Promise<number> {
    if (!this.stored.shared) return this.storedRows();
    return (await this.aggregate<{ size: number }>({ size: "count(*)" })).size;
  }

  /** Frees a large table early. A shared one is small, and goes with the rest. */
  async release(): Promise<void> {
    if (!this.stored.shared) await this.job.drop([this.stored.name]);
  }

  /** The table of an expression of `value`. */
  regroup(expression: string, tables: string[]): Promise<FrequencyTable> {
    return this.ask(`regroup ${expression}`, (cols, from, key) => {
      const query = `SELECT ${key} value, sum(n)::BIGINT AS n FROM (SELECT ${key} ${expression} AS value, n FROM ${from}) GROUP BY ALL`;
      return FrequencyTable.create(this.job, query, cols, this.stored.shared, tables);
    });
  }

  /** Aggregates by name. They may use `derived`, which are expressions of `value` by name, computed once. */
  aggregate<Row extends object>(
    aggregates: Record<keyof Row, string>,
    derived: Record<string, string> = {},
  ): Promise<Row> {
    const named = (parts: Record<string, string>): string[] =>
      Object.entries(parts).map(([name, sql]) => `${sql} AS "${name}"`);
    const [outputs, inputs] = [named(aggregates).join(",\n"), ["*", ...named(derived)].join(", ")];
    return this.ask(outputs + inputs, async (cols, from, key) => {
      const sql = `SELECT ${key} ${outputs} FROM (SELECT ${inputs} FROM ${from}) ${key && "GROUP BY col"}`;
      return (await this.rowsByColumn<Row>(cols, sql)).map(([row]) => row as Row);
    });
  }

  /** The first rows that meet a condition, in an order or in none. */
  first<Row extends object>(
    outputs: string,
    where: string,
    order: string | null,
    limit: number,
  ): Promise<Row[]> {
    const ordered = order === null ? "" : `ORDER BY ${order}`;
    return this.ask(`${outputs} ${where} ${ordered} ${limit}`, (cols, from, key) => {
      const found = key
        ? `SELECT *, row_number() OVER (PARTITION BY col ${ordered}) AS place FROM ${from} WHERE ${where} QUALIFY place <= ${limit} ORDER BY place`
        : `FROM ${from} WHERE ${where} ${ordered} LIMIT ${limit}`;
      return this.rowsByColumn<Row>(cols, `SELECT ${key} ${outputs} FROM (${found})`);
    });
  }

  /** A number of each value that meets a condition, in ascending order, with the counts. `pools` adds up equal numbers. */
  sorted(number: string, where: string, pools: boolean): Promise<[Float64Array, Float64Array]> {
    return this.ask(`sorted ${number} ${where}`, async (cols, from, key) => {
      const points = `SELECT ${key} ${number} AS x, ${pools ? "sum(n)" : "n"} AS n FROM ${from} WHERE ${where} ${pools ? "GROUP BY ALL" : ""}`;
      const sql = `SELECT x::DOUBLE, n::DOUBLE ${key && ", col::DOUBLE"} FROM (${points}) ORDER BY ${key} x`;
      const [values = new Float64Array(), counts = values, owners] = await readDoubles(
        this.job,
        sql,
        await this.storedRows(),
      );
      return cols.map((col): [Float64Array, Float64Array] => {
        if (owners === undefined) return [values, counts];
        const [start, end] = [bisectLeft(owners, col), bisectRight(owners, col)];
        return [values.subarray(start, end), counts.subarray(start, end)];
      });
    });
  }

  private async storedRows(): Promise<number> {
    const { stored, job } = this;
    return (stored.rows ??= (await job.one<{ n: number }>(`SELECT count(*) AS n FROM ${stored.name}`)).n);
  }

  /** `run` gets the columns that ask, their rows, and "col," if it has to keep them apart. */
  private ask<Result>(
    question: string,
    run: (cols: number[], from: string, key: string) => Promise<Result[]>,
  ): Promise<Result> {
    const { name, shared } = this.stored;
    const runFor = (cols: number[]): Promise<Result[]> =>
      shared ? run(cols, `(FROM ${name} WHERE col IN (${cols.join(", ")}))`, "col,") : run(cols, name, "");
    return askTogether(this.stored, question, this.col, runFor, shared ? Infinity : 1);
  }

  private async rowsByColumn<Row extends object>(cols: number[], sql: string): Promise<Row[][]> {
    const byColumn = new Map(cols.map((col) => [col, [] as Row[]]));
    for (const { col = this.col, ...row } of await this.job.all<Row & { col?: number }>(sql))
      byColumn.get(col)?.push(row as Row);
    return cols.map((col) => byColumn.get(col) ?? []);
  }
}
