import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { folderWith } from "../store/folder-with.ts";

/** Each is planted in one kind of place. The number is also sought as a document would group its digits. */
export const SECRETS = {
  text: /zebra/i,
  wholeNumber: /86,?753,?09/,
  decimal: /4,?242\.4/,
  time: /1987/,
  missingMarker: /walrus/i,
  malformedLine: /okapi/i,
  partition: /narwhal/i,
  filter: /quokka/i,
};

export function secretsIn(text: string): string[] {
  return Object.entries(SECRETS).flatMap(([place, secret]) => (secret.test(text) ? place : []));
}

/** A partitioned folder with a secret in every kind of column. A later load has moved, so that it drifts. */
export function secretTable(later = false): string {
  const lines = Array.from({ length: 200 }, (_, row) =>
    [
      row % 9 === 0 ? "ZEBRA " : `zebra${later ? "new" : ""}`,
      `zebra-${row === 0 ? "odd" : row}`,
      later ? 86_753_090 + (row % 2) : 8_675_309,
      row % 10 === 0 ? "walrus" : later ? "4242.49" : "4242.42",
      `1987-06-0${1 + (row % 3) * 2}`,
      `1987-06-07 10:00:0${later ? 1 : 0}`,
      row % 2 === 0,
      row === 5 ? "zebra" : "8675309",
      "quokka",
    ].join(","),
  );
  const folder = folderWith({});
  const file = join(folder, "region=narwhal", "part.csv");
  mkdirSync(dirname(file));
  const malformed = `${lines[1] ?? ""},okapi`;
  writeFileSync(
    file,
    ["word,code,whole,price,day,at,flag,mixed,team", ...lines, malformed, ...lines.slice(0, 3), ""].join(
      "\n",
    ),
  );
  return folder;
}

export const SECRET_SETUP: Setup = {
  read: { missing: ["walrus"] },
  filters: [{ column: "team", is: "quokka" }],
  scope: { partitions: { region: ["narwhal"] } },
};

export const SECRET_RULES: Setup = {
  read: SECRET_SETUP.read,
  key: ["word", "whole"],
  columns: { word: { allowed: ["zebra"] }, whole: { max: 8_675_309 }, day: { min: "1987-06-02" } },
  checks: [
    { name: "shape", type: "pattern", column: "code", pattern: "^zebra-[0-9]+$", where: "team = 'quokka'" },
    { name: "fresh", type: "freshness", column: "at", maxAge: "1h" },
    { name: "own", type: "custom_sql", query: "select * from data where word = 'zebra'" },
    { name: "broken", type: "custom_sql", query: "select * from data where word::integer > 0" },
  ],
};
