import type { Place, Row } from "../../../src-shared/schema/rows.ts";
import type { Job } from "../db/job.ts";

export type PlacesOf = (job: Job, numbers: readonly number[], column?: string) => Promise<Place[]>;

/** Gives each row its place, and in a sheet each of its faults an address. */
export async function placeRows(
  job: Job,
  rows: Row[],
  columns: readonly { name: string }[],
  placesOf: PlacesOf,
): Promise<Row[]> {
  const places = await placesOf(
    job,
    rows.map(({ number }) => number),
  );
  for (const [at, row] of rows.entries()) {
    row.place = places[at];
    if (!row.place || !("sheet" in row.place)) continue;
    for (const fault of row.faults ?? [])
      [fault.place] = await placesOf(job, [row.number], columns[fault.position]?.name);
  }
  return rows;
}
