import type { Job } from "../../db/job.ts";
import { quoteName } from "../../db/quote.ts";
import type { ParquetLayout } from "./parquet-layout.ts";

/**
 * An INT96 time holds nanoseconds in any year. DuckDB has a type for nanoseconds from 1677 to 2262, and one for
 * microseconds in any year, so the values have to say which of them loses nothing.
 */
export async function int96Needs(
  job: Job,
  path: string,
  asNanoseconds: ParquetLayout,
): Promise<{ nanoseconds: boolean; farYears: boolean }> {
  const tests = asNanoseconds.columns
    .filter(({ name }) => asNanoseconds.int96.includes(name))
    .map(({ name, type }) => {
      const time = quoteName(name);
      return type === "TIMESTAMP_NS"
        ? {
            fine: `if(isfinite(${time}), epoch_ns(${time}) % 1000 <> 0, false)`,
            far: `NOT isfinite(${time})`,
          }
        : {
            fine: String.raw`regexp_matches(${time}::VARCHAR, ':\d\d\.\d{7}')`,
            far: `contains(${time}::VARCHAR, 'infinity')`,
          };
    });
  return job.one(`
    SELECT coalesce(bool_or(${tests.map(({ fine }) => fine).join(" OR ")}), false) AS nanoseconds,
      coalesce(bool_or(${tests.map(({ far }) => far).join(" OR ")}), false) AS "farYears"
    FROM ${asNanoseconds.portableSql(path)}`);
}
