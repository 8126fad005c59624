import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import { joinConditions, quoteName } from "../db/sql.ts";
import { comparable } from "../db/values.ts";
import { compileTimeSelection } from "../segments/time-selection.ts";
import { selectBlocks } from "../linkage/select-blocks.ts";
import { FILE_INDEX, ROW_NUMBER } from "../sources/source.ts";
import { breaksRule } from "./rule-condition.ts";
import { findColumn, type Table } from "./table.ts";
import { spellingKey } from "./text-conditions.ts";
import { valueCondition } from "./value-condition.ts";

/** A selection as SQL over a relation named `data`. */
export interface CompiledSelection {
  condition: string;
  /** What comes before the row number in the rows' order. */
  order: string[];
  /** The cells at fault: a column is marked in the rows where its condition holds. */
  marks: { column: string; condition: string }[];
}

type Of<Type extends Selection["type"]> = Extract<Selection, { type: Type }>;

export function compileSelection(selection: Selection, table: Table): CompiledSelection {
  switch (selection.type) {
    case "all":
      return marking(selection.columns ?? [], "true");
    case "none":
      return marking([], "false");
    case "totals-row":
      return marking([], table.totals === null ? "false" : "true");
    case "malformed":
      return marking(
        [],
        table.malformed ? `${ROW_NUMBER} IN (SELECT ${ROW_NUMBER} FROM ${table.malformed})` : "false",
      );
    case "row-numbers":
      return marking([], `${ROW_NUMBER} BETWEEN ${selection.from} AND ${selection.to}`);
    case "files":
      return marking(selection.columns ?? [], `${FILE_INDEX} IN (${selection.files.join(", ") || "NULL"})`);
    case "missing":
      return missing(selection, table);
    case "blocks":
      return selectBlocks(selection, table);
    case "breaks": {
      const column = findColumn(table.columns, selection.column);
      return marking([column.name], breaksRule(selection.rule, column, quoteName(column.name)));
    }
    case "query":
      // The user's SQL never runs here: holding the rows has run it in a sandbox.
      if (table.selectedBy === selection.query) return marking(selection.columns, "true");
      throw new AssayError("bad-request", "A query cannot be combined with another selection.");
    case "spellings":
      return spellings(selection, table);
    case "distinct": {
      const name = quoteName(findColumn(table.columns, selection.column).name);
      const firsts = `SELECT min(${ROW_NUMBER}) FROM data WHERE ${name} IS NOT NULL GROUP BY ${name}`;
      return marking([selection.column], `${ROW_NUMBER} IN (${firsts})`);
    }
    case "repeated":
      return repeated(selection, table);
    case "duplicates":
      return duplicates(selection, table);
    case "window":
    case "no-time":
    case "duration":
      return compileTimeSelection(selection, table);
    case "every":
    case "any":
      return combine(
        selection.of.map((part) => compileSelection(part, table)),
        selection.type === "every" ? "AND" : "OR",
      );
    default: {
      const column = findColumn(table.columns, selection.column);
      return marking([column.name], valueCondition(selection, column, quoteName(column.name)));
    }
  }
}

function marking(columns: readonly string[], condition: string, order: string[] = []): CompiledSelection {
  return { condition, order, marks: columns.map((column) => ({ column, condition })) };
}

function combine(parts: CompiledSelection[], operator: "AND" | "OR"): CompiledSelection {
  return {
    condition: joinConditions(
      parts.map((part) => part.condition),
      operator,
    ),
    order: parts.flatMap((part) => part.order),
    marks: parts.flatMap((part) => part.marks),
  };
}

function missing({ columns }: Of<"missing">, table: Table): CompiledSelection {
  const each = columns.map((name) =>
    marking([name], `${quoteName(findColumn(table.columns, name).name)} IS NULL`),
  );
  return combine(each, "OR");
}

/** Of the distinct values in `values`, those that are another's spelling, with their `spelling` key. */
export function spellingsQuery(values: string): string {
  return `WITH keyed AS MATERIALIZED (SELECT *, ${spellingKey("value")} AS spelling FROM ${values})
  SELECT * FROM keyed
  WHERE spelling IN (SELECT spelling FROM keyed WHERE spelling <> '' GROUP BY spelling HAVING count(*) > 1)`;
}

function spellings({ column }: Of<"spellings">, table: Table): CompiledSelection {
  const text = comparable(quoteName(column), findColumn(table.columns, column));
  const spelt = spellingsQuery(`(SELECT DISTINCT ${text} AS value FROM data)`);
  return marking([column], `${text} IN (SELECT value FROM (${spelt}))`, [spellingKey(text)]);
}

function repeated({ columns }: Of<"repeated">, table: Table): CompiledSelection {
  const names = columns.map((name) => quoteName(findColumn(table.columns, name).name));
  const key = names.join(", ");
  const complete = joinConditions(
    names.map((name) => `${name} IS NOT NULL`),
    "AND",
  );
  const repeats = `SELECT ${key} FROM data WHERE ${complete} GROUP BY ${key} HAVING count(*) > 1`;
  const { marks } = marking(columns, "true");
  return { condition: `(${key}) IN (${repeats})`, order: copiesTogether(key), marks };
}

function duplicates({ of }: Of<"duplicates">, table: Table): CompiledSelection {
  const key = table.columns.map(({ name }) => quoteName(name)).join(", ");
  const hashes =
    of === undefined
      ? `SELECT hash(${key}) FROM data GROUP BY 1 HAVING count(*) > 1`
      : `SELECT hash(${key}) FROM data WHERE ${ROW_NUMBER} = ${of}`;
  const copies = of === undefined ? "count(*) OVER same > 1" : `bool_or(${ROW_NUMBER} = ${of}) OVER same`;
  const condition = `${ROW_NUMBER} IN (
  SELECT ${ROW_NUMBER} FROM data
  WHERE hash(${key}) IN (${hashes})
  WINDOW same AS (PARTITION BY ${key})
  QUALIFY ${copies}
)`;
  return marking([], condition, copiesTogether(key));
}

function copiesTogether(key: string): string[] {
  return [`count(*) OVER (PARTITION BY ${key}) DESC`, `min(${ROW_NUMBER}) OVER (PARTITION BY ${key})`];
}
