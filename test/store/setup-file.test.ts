import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSetup, saveSetup } from "../../src-main/engine/store/setup-file.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { folderWith } from "./folder-with.ts";

function setupFile(content: string | Uint8Array): string {
  return join(folderWith({ "a.assay.yml": content }), "a.assay.yml");
}

test.each([
  ["version: 1\nsampel:\n  rows: 5\n", 'line 2: unknown key "sampel". The nearest known key is "sample".'],
  [
    "read:\n  sheet: A\n  skiplines: 2\n",
    'line 3: unknown key "skiplines" in read. The nearest known key is "skipLines".',
  ],
  [
    "filters:\n  - column: a\n  - colum: b\n",
    'line 3: unknown key "colum" in filters[1]. The nearest known key is "column".',
  ],
  [
    "read:\n  types:\n    a:\n      type: date\n      fromat: x\n",
    'line 5: unknown key "fromat" in read.types.a. The nearest known key is "format".',
  ],
  ["sample:\n  seed: 1\n  rows: 0\n", "line 3: sample.rows must be at least 1."],
  ["sample:\n  seed: abc\n", "line 2: sample.seed must be a whole number."],
  ["\nvalues: some\n", 'line 2: values must be one of "read", "metadata".'],
  ["read:\n  types: { zip: txt }\n", 'line 2: read.types.zip must be one of "text", "integer"'],
  ["filters:\n  - is: 1\n", "line 2: filters[0].column must be text."],
  ["version: 1\nread:\n\tsheet: A\n", "line 3: this is not valid YAML."],
  ["version: 1\nversion: 1\n", "line 2: this is not valid YAML."],
  ["version: 1\n---\nversion: 1\n", "line 2: a setup file holds one document."],
  ["# Old Mac\rversion: '1'\r", 'line 2: version must be 1. It is the text "1".'],
  ["a,b\n1,2\n", "line 1: the file must be a group of"],
])("names the line of the fault in %j", async (text, message) => {
  await expect(loadSetup(setupFile(text))).rejects.toThrow(message);
});

test("says when the file is not there", async () => {
  await expect(loadSetup(join(folderWith({}), "gone.yml"))).rejects.toThrow("there is no such file");
});

test("takes an empty file, and a key with nothing under it, as not set", async () => {
  expect(await loadSetup(setupFile("# nothing yet\n"))).toEqual({});
  expect(await loadSetup(setupFile("sample:\n  # rows: 5\nversion: 1\n"))).toStrictEqual({ version: 1 });
});

test("keeps codes, markers and long numbers as they were written", async () => {
  const text = `
read: { sheet: 2024, missing: [-999.0, NULL, 007] }
scope: { partitions: { month: [01] } }
filters: [{ column: zip, is: 00501 }, { column: id, min: 70000000000000000001, max: 2.50 }]`;
  expect(await loadSetup(setupFile(text))).toEqual({
    read: { sheet: "2024", missing: ["-999.0", "NULL", "007"] },
    scope: { partitions: { month: ["01"] } },
    filters: [
      { column: "zip", is: "00501" },
      { column: "id", min: "70000000000000000001", max: 2.5 },
    ],
  });
});

test.each(["utf8", "utf16le"] as const)("reads %s with a byte order mark and CRLF", async (encoding) => {
  const bytes = Buffer.from("\ufeffread:\r\n  sheet: Köln\r\n", encoding);
  expect(await loadSetup(setupFile(bytes))).toEqual({ read: { sheet: "Köln" } });
});

test("refuses another encoding, rather than misread a name", async () => {
  const path = setupFile(Buffer.from("read:\n  sheet: Köln\n", "latin1"));
  await expect(loadSetup(path)).rejects.toThrow("line 2: this is not UTF-8 text");
});

const COMMENTED = `# Nightly orders
values: read
sample:
  # Enough for a glance
  rows: 500 # was 100
filters:
  - { column: a, is: 1 }
  # Test orders have no customer
  - { column: b, missing: false }
`;

test("saving changes only what differs, and keeps comments", async () => {
  const path = setupFile(COMMENTED);
  await saveSetup(
    { sample: { rows: 900, seed: 2 }, filters: [{ column: "b", missing: false }] },
    { path, replace: true },
  );
  expect(readFileSync(path, "utf8")).toBe(`# Nightly orders

sample:
  # Enough for a glance
  rows: 900 # was 100
  seed: 2
filters:
  # Test orders have no customer
  - { column: b, missing: false }
`);
});

test("saving under a new name takes the comments of the file that was opened", async () => {
  const from = setupFile(COMMENTED);
  const path = `${from}.copy`;
  await saveSetup(await loadSetup(from), { path, replace: false }, from);
  expect(readFileSync(path, "utf8")).toBe(COMMENTED);
});

test.each(["", "a: [", "read: &r { sheet: A }\nscope: *r\n"])(
  "a setup saved over %j reads back the same",
  async (old) => {
    const path = setupFile(old);
    const setup: Setup = {
      read: {
        delimiter: "\t",
        missing: ["007", "null", ""],
        types: { 2024: "text", "a: b": { type: "date", format: "%d" } },
      },
      filters: [{ column: "#", is: "1.50", min: 1 / 3, max: 1e21 }],
      sample: undefined,
    };
    await saveSetup(setup, { path, replace: true });
    expect(await loadSetup(path)).toEqual(setup);
  },
);
