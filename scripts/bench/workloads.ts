import { fileURLToPath } from "node:url";
import { timeTrends, WIDE_DAYS } from "./draw-trends.ts";
import { timeCancel, timePage, timeSample } from "./in-process.ts";
import { timeRecords } from "./library.ts";

export type Peer = "Polars" | "qsv";

export interface Workload {
  name: string;
  /** A file of the data folder. Its extension gives its format. */
  file: string;
  /** What the file holds, over the views of workloads.sql. */
  query: string;
  peers: Peer[];
  /** The command and options that are timed in place of `profile`. */
  command?: string[];
  /** Times one step inside this process, in seconds. Without it, a whole `assay profile` is timed. */
  step?: (path: string) => Promise<number>;
}

function profile(file: string, query: string, ...peers: Peer[]): Workload {
  return { name: file, file, query, peers };
}

const trips = profile("trips.parquet", "FROM trips", "Polars");

const linkage = {
  ...profile("people.csv", "FROM people"),
  name: "linkage",
  command: [
    "linkage",
    "--block",
    "surname,zip",
    "--block",
    "given,born",
    "--block",
    "surname:lower:6,region",
  ],
};

export const WORKLOADS: Workload[] = [
  trips,
  profile("trips.csv", "FROM trips", "Polars", "qsv"),
  profile("people.parquet", "FROM people", "Polars"),
  profile("people.csv", "FROM people", "Polars", "qsv"),
  profile("tiny.csv", "FROM trips LIMIT 500", "Polars", "qsv"),
  profile("people.jsonl", "FROM people", "Polars"),
  profile("people.arrow", "FROM people", "Polars"),
  profile("people.csv.gz", "FROM people", "Polars"),
  profile("people.duckdb", "FROM people"),
  profile("workbook.xlsx", "FROM trips LIMIT 100000"),
  linkage,
  { ...linkage, name: "linkage.steps", command: [...linkage.command, "--steps", "10%"] },
  {
    ...trips,
    name: "daily",
    peers: [],
    command: ["profile", "--grain", "day:pickup", "--interval", "pickup,dropoff"],
  },
  {
    ...trips,
    name: "checks",
    peers: [],
    command: ["check", "--setup", fileURLToPath(new URL("trips.assay.yml", import.meta.url))],
  },
  { ...trips, name: "sample", peers: [], step: timeSample },
  { ...trips, name: "page", peers: [], step: timePage },
  { ...trips, name: "cancel", peers: [], step: timeCancel },
  { name: "trends", file: "wide-days.parquet", query: WIDE_DAYS, peers: [], step: timeTrends },
  { ...trips, name: "records.million", peers: [], step: () => timeRecords(1_000_000) },
  { ...trips, name: "records.hundred", peers: [], step: () => timeRecords(100) },
];

/** Each name is a workload's, or the part of it before a dot: `trips` takes both formats. */
export function chooseWorkloads(names: string[]): Workload[] {
  const matches = ({ name }: Workload, wanted: string): boolean => `${name}.`.startsWith(`${wanted}.`);
  const unknown = names.find((wanted) => !WORKLOADS.some((workload) => matches(workload, wanted)));
  if (unknown !== undefined) {
    throw new Error(
      `No workload is named ${unknown}. They are: ${WORKLOADS.map(({ name }) => name).join(", ")}.`,
    );
  }
  return WORKLOADS.filter(
    (workload) => names.length === 0 || names.some((wanted) => matches(workload, wanted)),
  );
}
