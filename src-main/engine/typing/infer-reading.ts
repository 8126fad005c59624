import type { ReadOptions } from "../../../src-shared/schema/read-options.ts";
import type { Reading } from "../../../src-shared/schema/source.ts";
import type { FrequencyTable } from "../db/frequency-table.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/sql.ts";
import type { SourceColumn } from "../sources/source.ts";
import { chooseNumber, chooseTime, firstFit, type Fit } from "./choose-notation.ts";
import { ColumnValues, declaredMissingSql, type Markers } from "./column-values.ts";
import { fitDeclaredType } from "./declared-type.ts";
import { booleanNotation } from "./notation.ts";
import { NUMBER_NOTATIONS } from "./number-notations.ts";
import { whyNotNumbers, whyNotTimes } from "./stays-text.ts";
import type { TextReading } from "./text-reading.ts";
import { timeNotationsOf } from "./time-notations.ts";

const TRUE_OR_FALSE = booleanNotation(["true"], ["false"]);
const IP_ADDRESS = "(?:[12]?\\d?\\d\\.){3}[12]?\\d?\\d";

/** Finds the type that holds for every value of a text column. */
export async function inferReading(
  job: Job,
  frequencies: FrequencyTable,
  column: SourceColumn,
  options: ReadOptions,
  read: Reading,
): Promise<TextReading> {
  const missing = options.missing ?? [];
  const values = await ColumnValues.open(frequencies, missing);
  const typed = ({ notation, markers }: Fit): TextReading => {
    const missingMarkers = [...values.declaredMarkers, ...markers];
    const sql = (text: string): string => notation.sql(withoutMarkers(text, missingMarkers));
    return { type: notation.type, format: notation.format, missingMarkers, sql, staysText: null };
  };
  const asText = (reason: TextReading["staysText"]): TextReading => ({
    type: "VARCHAR",
    format: null,
    missingMarkers: values.declaredMarkers,
    sql: (text) => withoutMarkers(text, values.declaredMarkers),
    staysText:
      reason && missing.length > 0
        ? { ...reason, sql: (text) => `(${reason.sql(text)} AND NOT ${declaredMissingSql(text, missing)})` }
        : reason,
  });

  const { decimal, types = {} } = options;
  const numbers = NUMBER_NOTATIONS.filter(
    (one) => !decimal || one.decimal === null || one.decimal === decimal,
  );
  const declared = Object.hasOwn(types, column.name) ? types[column.name] : undefined;
  if (declared === "text") return asText(null);
  if (declared) {
    return typed(
      await fitDeclaredType(job, values, {
        column: column.name,
        declared,
        numbers,
        delimiter: read.delimiter,
      }),
    );
  }
  if (column.typing === "none") return asText(null);

  const [first] = values.seen;
  const triesAll = column.typing === "any";
  if (first === undefined) {
    const doubles = triesAll && values.hasNaN ? numbers.filter((one) => one.type === "DOUBLE") : [];
    const fit = await firstFit(values, doubles);
    return fit ? typed(fit) : { ...asText(null), isEmpty: true };
  }
  // Addresses such as 192.168.100.200 would pass for thousands grouped by points.
  if (!decimal && values.allSeenHave(IP_ADDRESS)) return asText(null);

  const choice =
    (triesAll ? await chooseNumber(values, numbers, read.delimiter) : null) ??
    (triesAll ? await firstFit(values, [TRUE_OR_FALSE]) : null) ??
    (await chooseTime(values, timeNotationsOf(first)));
  if (choice) return "notation" in choice ? typed(choice) : asText(choice.ambiguous);
  return asText((triesAll ? await whyNotNumbers(values, numbers) : null) ?? (await whyNotTimes(values)));
}

function withoutMarkers(text: string, markers: Markers): string {
  if (markers.length === 0) return text;
  return `(CASE WHEN ${text} IN (${markers.map(({ value }) => quoteText(value)).join(", ")}) THEN NULL ELSE ${text} END)`;
}
