import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ReadingRoom } from "./reading-room.ts";

const FOLDER = join(import.meta.dirname, "../../node_modules/vega-datasets/data");
const NOT_TABLES =
  /\.png$|^(annual-precip|londonBoroughs|londonTubeLines|miserables|us-10m|volcano|world-110m)\.json$/;
const NAMED_COUNTS: Record<string, number> = {
  "flights-200k.arrow": 200_000,
  "flights-3m.parquet": 3_000_000,
};

const room = new ReadingRoom();
const names = readdirSync(FOLDER);

function countRows(name: string): number {
  const named = NAMED_COUNTS[name];
  if (named !== undefined) return named;
  const text = readFileSync(join(FOLDER, name), "utf8");
  if (!name.endsWith(".json"))
    return (
      text
        .replace(/"[^"]*"/g, "x")
        .trim()
        .split(/\r\n?|\n/).length - 1
    );
  const parsed = JSON.parse(text) as unknown[] | { features: unknown[] };
  return Array.isArray(parsed) ? parsed.length : parsed.features.length;
}

test.each(names.filter((name) => !NOT_TABLES.test(name)))("%s opens with its row count", async (name) => {
  const rows = await (await room.open(join(FOLDER, name))).read(room.job);
  const { n } = await room.job.one<{ n: number }>(`SELECT count(*) AS n FROM ${rows.relation}`);
  const expected = countRows(name);
  expect([rows.rowCount, n, rows.malformed]).toEqual([expected, expected, null]);
});

test.each(names.filter((name) => NOT_TABLES.test(name)))("%s is said to be no table", async (name) => {
  await expect(room.open(join(FOLDER, name))).rejects.toThrow(new RegExp(`^${name} .*not (a|one) table`));
});
