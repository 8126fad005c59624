import type { ColumnReading } from "../../../src-shared/schema/source.ts";

/** How the text of one column becomes its values. It holds for every value that was read. */
export interface TextReading extends ColumnReading {
  /** The DuckDB type that results; VARCHAR when the column stays text. */
  type: string;
  /** Set when it has no value but missing markers. */
  isEmpty?: true;
  /** SQL for the typed value of a VARCHAR expression; null for a missing marker. */
  sql(text: string): string;
  /** Why a column of mostly numbers or times stays text, when the cause is not that some values do not parse. */
  staysText: {
    as: "number" | "time";
    /** Ends the sentence "It stays text because …", and quotes no cell. */
    cause: string;
    advice: string;
    /** A condition on a VARCHAR expression, true of the values that keep the column text. */
    sql(text: string): string;
  } | null;
}
