import { posix } from "node:path";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Example } from "../../../src-shared/ipc/contract.ts";
import { formatBytes } from "../../../src-shared/wording/numbers.ts";

type OnlineExample = Example & { address: string };

/** Fetched from their publishers, and only when the user opens one. */
export const ONLINE_EXAMPLES: readonly OnlineExample[] = [
  {
    id: "fast-food",
    address: "https://vincentarelbundock.github.io/Rdatasets/csv/openintro/fastfood.csv",
    download: formatBytes(44_271),
    title: "Food nutrition",
    shows: "515 items from fast-food menus, with some of their nutrients left unstated.",
    credit: "OpenIntro, via Rdatasets",
  },
  {
    id: "yellow-taxis",
    address: "https://d37ci6vzurychx.cloudfront.net/trip-data/yellow_tripdata_2025-01.parquet",
    download: formatBytes(59_158_238),
    title: "NYC yellow taxis",
    shows: "3,475,226 trips of January 2025 in Parquet. Only the footer is read before you run.",
    credit: "NYC Taxi and Limousine Commission",
  },
  {
    id: "nyc-flights",
    address: "https://vincentarelbundock.github.io/Rdatasets/csv/nycflights13/flights.csv",
    download: "about 30 MiB",
    title: "NYC flights 2013",
    shows: "A year of departures from New York, with times that go missing together.",
    credit: "nycflights13, via Rdatasets",
  },
  {
    id: "earthquakes",
    address: "https://earthquake.usgs.gov/earthquakes/feed/v1.0/summary/all_month.csv",
    download: "about 2 MiB",
    title: "Earthquakes",
    shows: "The past month's earthquakes: a live feed, which changes from one run to the next.",
    credit: "US Geological Survey",
  },
];

/** ASSAY_EXAMPLES_URL names a mirror that holds the same files. */
export function onlineAddress({ address }: OnlineExample): string {
  const mirror = process.env.ASSAY_EXAMPLES_URL;
  return mirror ? `${mirror.replace(/\/$/, "")}/${posix.basename(address)}` : address;
}

/** When an online example is out of reach, points to those that need no network. */
export function offerOfflineExamples(error: unknown, locations: string[]): unknown {
  const example = ONLINE_EXAMPLES.find((each) => onlineAddress(each) === locations[0]);
  if (!example || !(error instanceof AssayError) || !error.message.includes("cannot be reached"))
    return error;
  return new AssayError(
    error.code,
    `${example.title} is online, and there is no network connection to it. The examples under File > Example Datasets that are not marked online need none.`,
  );
}
