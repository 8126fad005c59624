import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSetup, saveSetup } from "../../src-main/engine/store/setup-file.ts";
import { updateYaml } from "../../src-main/engine/store/update-yaml.ts";
import { folderWith } from "./folder-with.ts";

/** Ways to write one check. Each is given its name and its bound. */
const LAYOUTS: ((name: string, min: number) => string)[] = [
  (name, min) => `- {name: ${name},   type: row_count, min: ${min}}   # beside ${name}\n`,
  (name, min) => `- name: ${name}\n  type: 'row_count'\n  # inside ${name}\n  min:   ${min} # bound\n`,
  (name, min) => `-   min: ${min}\n    name: "${name}"\n    type: row_count\n    # max: 9\n`,
  (name, min) => `-\n  type: row_count\n  name: ${name}\n  min: ${min}\n`,
];

test("whatever is removed, edited or renamed, the rest stays byte for byte", () => {
  let seed = 16;
  const below = (limit: number): number => (seed = (seed * 48271) % 2147483647) % limit;
  for (let round = 0; round < 300; round++) {
    const margin = " ".repeat(2 * below(3));
    const indented = (lines: string): string => lines.replace(/^(?=.)/gm, margin);
    let before = "# Orders\nsample: {rows:  5}\n\nchecks:\n";
    let after = before;
    const checks: object[] = [];
    for (let at = 0; at < 6; at++) {
      const layout = LAYOUTS[below(LAYOUTS.length)]!;
      const off = below(3) === 0 ? `# - name: off${at}\n#   type: row_count\n` : "";
      const written = (name: string, min: number): string =>
        `# About ${at}\n${layout("NAME", min)
          .replace(/(name: "?)NAME/, `$1${name}`)
          .replace("NAME", `${at}`)}`;
      const change = at === 3 ? below(3) : below(4);
      const [name, min] = [change === 1 ? `renamed${at}` : `c${at}`, change === 2 ? 100 + at : at];
      before += indented(off + written(`c${at}`, at));
      after += indented(off + (change === 3 ? "" : written(name, min)));
      if (change !== 3) checks.push({ name, type: "row_count", min });
    }
    const end = "\n# The end\nkey:   [ id ]\n";
    expect(updateYaml(before + end, { sample: { rows: 5 }, checks, key: ["id"] })).toBe(after + end);
  }
});

const ALIASED = "columns:\n  a: &rule { min: 1 } # first\n  b: *rule # second\n";

test.each<[string, object, string]>([
  [ALIASED, { columns: { a: { min: 1 }, b: { min: 1 } }, key: ["a"] }, `${ALIASED}key:\n  - a\n`],
  [ALIASED, { columns: { b: { min: 1 } } }, "columns:\n  b: { min: 1 } # second\n"],
  [
    ALIASED,
    { columns: { a: { min: 2 }, b: { min: 1 } } },
    "columns:\n  a: &rule { min: 2 } # first\n  b: { min: 1 } # second\n",
  ],
  ["key: [a,  b] # why\n", { key: ["a", "b", "c,d"] }, 'key: [a,  b, "c,d"] # why\n'],
  ["key: [a, b]\n", { key: ["a"] }, "key: [a]\n"],
  [
    "filters:\n  - min: 1\n    column: a\n",
    { filters: [{ column: "a", max: 2 }] },
    "filters:\n  - column: a\n    max: 2\n",
  ],
  ["sample: # none\n  # rows: 5\n", { sample: { seed: 2 } }, "sample: # none\n  seed: 2\n  # rows: 5\n"],
  ["key: [a]\nchecks:\n  - name: a\n  # - name: b\n", { key: ["a"] }, "key: [a]\n  # - name: b\n"],
])("%j is edited in place to hold %j", (before, value, after) => {
  expect(updateYaml(before, value)).toBe(after);
});

test.each(["utf8", "utf16le"] as const)(
  "a save keeps %s, line ends, empty sections and paths",
  async (encoding) => {
    const bytes = (rows: number): Buffer =>
      Buffer.from(
        `\ufefftables:\r\n    shops: ./shops.csv\r\nfilters: []\r\nread:\r\nsample: {rows: ${rows}}\r\n`,
        encoding,
      );
    const path = join(folderWith({ "a.assay.yml": bytes(5) }), "a.assay.yml");
    await saveSetup(
      { ...(await loadSetup(path)), filters: undefined, sample: { rows: 6 } },
      { path, replace: true },
    );
    expect(readFileSync(path)).toEqual(bytes(6));
  },
);

test("an empty section that means something goes when it is cleared, and any other stays", () => {
  const text = "expected: {}\nsample: {}\nchecks: []\n";
  expect(updateYaml(text, { sample: {} })).toBe("sample: {}\nchecks: []\n");
});
