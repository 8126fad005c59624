import { randomUUID } from "node:crypto";
import { quoteName } from "../../db/quote.ts";
import { FILE_INDEX, ROW_NUMBER } from "../../sql/stored-column.ts";
import type { FileTable } from "../format.ts";
import { Places } from "../places/places.ts";
import type { Source, Structure } from "../source.ts";

/** A table that the calling program holds, as a source with no location. */
export function memorySource(name: string, table: FileTable): Source {
  const { columns, repeatedNames, read, rowCount } = table;
  const structure: Structure = { repeatedNames, missingInFiles: [], typeMismatches: [], limits: [] };
  // No later read can be of the same rows.
  const fingerprint = randomUUID();
  const files = [{ name, bytes: 0, rows: rowCount, partition: {} }];
  const select = [...columns.map((column) => quoteName(column.name)), ROW_NUMBER, `0 AS ${FILE_INDEX}`];
  return {
    description: { name, locations: [], bytes: 0, fingerprint, files, read },
    columns,
    structure,
    paths: [],
    loads: true,
    portableSql: null,
    async read(job, { limit } = {}) {
      const rows = await table.rows(job, limit);
      const places = new Places([{ name, rows: rows.rowCount }]);
      return { ...rows, structure, places, relation: `(SELECT ${select.join(", ")} FROM ${rows.relation})` };
    },
    footers: null,
    currentFingerprint: () => Promise.resolve(fingerprint),
  };
}
