import { quoteName } from "../db/quote.ts";
import { typedRelation, type TypedRows } from "../sql/typed-rows.ts";

/** A query in brackets, with `data` defined for it. That has only the columns it names, since each costs time to plan. */
export function onData({ stored, columns }: TypedRows, query: string): string {
  const named = columns.filter(({ name }) => query.includes(quoteName(name)));
  return `(WITH data AS NOT MATERIALIZED ${typedRelation({ stored, columns: named })} ${query})`;
}
