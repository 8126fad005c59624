import type { Place } from "../../../src-shared/schema/concentration.ts";
import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Job } from "../db/job.ts";
import { compileSelection } from "../sql/compile-selection.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import type { TypedRows } from "../sql/typed-rows.ts";
import { onData } from "./on-data.ts";
import type { Subject } from "./subject.ts";

const HOUR_MS = 3_600_000;

export interface Nominee {
  subject: Subject;
  place: Place;
}

export interface CountedPlace extends Nominee {
  /** The subject's rows, and the separate cases among them. */
  selected: number;
  cases: number;
  /** Those of them in the place. */
  rows: number;
  casesInside: number;
  placeRows: number;
}

export function placeSelection(place: Place): Selection {
  switch (place.kind) {
    case "value":
      return place.value === null
        ? { type: "missing", columns: [place.column] }
        : { type: "values", column: place.column, values: [place.value] };
    case "file":
      return { type: "files", files: [place.file] };
    case "rows":
      return { type: "row-numbers", from: place.from, to: place.to };
    case "time": {
      const { column, from, to } = place;
      const isHours = from.includes("T");
      const bound = (step: string, later: number): string =>
        new Date(Date.parse(isHours ? `${step}:00Z` : step) + later * (isHours ? 1 : 24) * HOUR_MS)
          .toISOString()
          .replace(/^\+0*/, "")
          .replace(isHours ? ".000Z" : /T.*/, "");
      return { type: "range", column, from: bound(from, 0), to: bound(to, 1), includesTo: false };
    }
  }
}

/** Exact counts on every row, in one query. A stretch of rows that can be trimmed to the subject's takes another. */
export async function countPlaces(job: Job, rows: TypedRows, nominees: Nominee[]): Promise<CountedPlace[]> {
  if (nominees.length === 0) return [];
  const found = await job.one<Record<string, number | null>>(countingQuery(rows, nominees));
  const [counted, trimmed]: [CountedPlace[], Nominee[]] = [[], []];
  for (const [at, { subject, place }] of nominees.entries()) {
    const figure = (name: string): number => found[`${name}${at}`] ?? 0;
    const [from, to] = [figure("first"), figure("last")];
    if (place.kind === "rows" && (place.from !== from || place.to !== to))
      trimmed.push({ subject, place: { ...place, from, to } });
    else
      counted.push({
        ...{ subject, place, selected: figure("selected"), cases: figure("cases") },
        ...{ rows: figure("rows"), casesInside: figure("casesInside"), placeRows: figure("placeRows") },
      });
  }
  return [...counted, ...(await countPlaces(job, rows, trimmed))];
}

function countingQuery(rows: TypedRows, nominees: Nominee[]): string {
  const subjects = [...new Set(nominees.map(({ subject }) => subject))];
  const flags = [
    ...subjects.map(
      ({ condition, sameCase }, at) => `${condition} AS "#bad${at}", ${sameCase} AS "#case${at}"`,
    ),
    ...nominees.map(
      ({ place }, at) => `(${compileSelection(placeSelection(place), rows).condition}) AS "#in${at}"`,
    ),
  ];
  const figures = nominees.flatMap(({ subject }, at) => {
    const own = subjects.indexOf(subject);
    const [bad, inside] = [`"#bad${own}"`, `"#bad${own}" AND "#in${at}"`];
    const numbers = (condition: string): string => `CASE WHEN ${condition} THEN ${ROW_NUMBER} END`;
    const cases = (condition: string): string =>
      subject.sameCase === ROW_NUMBER
        ? numbers(condition)
        : `DISTINCT CASE WHEN ${condition} THEN "#case${own}" END`;
    return Object.entries({
      selected: `count(${numbers(bad)})`,
      cases: `count(${cases(bad)})`,
      rows: `count(${numbers(inside)})`,
      casesInside: `count(${cases(inside)})`,
      placeRows: `count(${numbers(`"#in${at}"`)})`,
      first: `min(${numbers(inside)})`,
      last: `max(${numbers(inside)})`,
    }).map(([name, sql]) => `${sql} AS "${name}${at}"`);
  });
  return onData(
    rows,
    `SELECT ${figures.join(", ")} FROM (SELECT ${ROW_NUMBER}, ${flags.join(", ")} FROM data)`,
  );
}
