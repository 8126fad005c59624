import { fileURLToPath } from "node:url";
import type { DataType, Field, RecordBatch } from "apache-arrow";
import { memorySource } from "../engine/sources/memory/memory-source.ts";
import { recordsTable } from "../engine/sources/memory/records-table.ts";
import { badSource } from "../engine/sources/source-errors.ts";
import type { Origin } from "../engine/sources/source.ts";
import type { ArrowTable, Source } from "./options.ts";

export function originOf(source: Source, name: string | undefined): Origin {
  if (typeof source === "string" || source instanceof URL) return [locationOf(source)];
  if (Array.isArray(source)) {
    const items: readonly unknown[] = source;
    if (items.length > 0 && items.every((item) => typeof item === "string")) return [...items];
    const called = name ?? "records";
    return async (job, read) => memorySource(called, await recordsTable(job, called, items, read));
  }
  if (!isArrowTable(source))
    throw badSource("A source is a location, an array of locations, an array of records or an Arrow table.");
  return async () => {
    const { arrowTable } = await import("../engine/sources/arrow/arrow-format.ts");
    const called = name ?? "Arrow table";
    const table = await arrowTable(called, (work) =>
      work(source.schema.fields as Field<DataType>[], source.batches as RecordBatch[]),
    );
    return memorySource(called, table);
  };
}

export function locationOf(location: string | URL): string {
  return location instanceof URL && location.protocol === "file:"
    ? fileURLToPath(location)
    : String(location);
}

function isArrowTable(source: unknown): source is ArrowTable {
  const { schema, batches } = (source ?? {}) as Partial<ArrowTable>;
  return Array.isArray(schema?.fields) && Array.isArray(batches);
}
