import type { Job } from "../db/job.ts";
import type { Cut, SegmentCount } from "./counter.ts";

/** Counts a relation's rows, each `weight` times. It stops at one segment past `most`. */
export function countSegments(
  job: Job,
  relation: string,
  cut: Cut,
  most: number,
  weight?: string,
): Promise<SegmentCount[]> {
  return job.all(
    `SELECT ${cut.output("segment")} AS segment, n AS "rows", ${cut.output("first")} AS first, ${cut.output("last")} AS last
     FROM (
       SELECT ${cut.segment("place")} AS segment, ${weight ? "sum(weight)" : "count(*)"} AS n,
              min(place) AS first, max(place) AS last
       FROM (SELECT ${cut.place} AS place, ${weight ?? "1"} AS weight FROM ${relation})
       GROUP BY 1 LIMIT ${most + 1}
     )`,
  );
}
