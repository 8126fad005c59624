import type { Report } from "./schema/report.ts";
import type { ValuesQuery, ValuesRequest } from "./schema/value-list.ts";

/** A query on the rows that a report measured, with those of its findings that may blame the column's values. */
export function valuesRequest({ setup, source, findings }: Report, query: ValuesQuery): ValuesRequest {
  const causes = findings
    .filter(({ blamesCells, columns }) => blamesCells && columns.includes(query.column))
    .filter(({ accepted, acceptedColumns }) => !accepted && !acceptedColumns?.includes(query.column))
    .map(({ id, selection }) => ({ id, selection }));
  return { ...query, setup, fingerprint: source.fingerprint, causes };
}
