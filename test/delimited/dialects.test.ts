import fc from "fast-check";
import { expect, test } from "vitest";
import { RecordSplitter } from "../../src-main/engine/sources/delimited/split-records.ts";
import { useTextReader } from "./read-text.ts";

const read = useTextReader();
const SEED = 20_240_131;

const textOf = (units: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.string({ unit: fc.constantFrom(...units), maxLength });
const cell = textOf(
  ["a", "b", "é", "ü", "7", " ", ",", ";", "|", "\t", '"', "'", "\n", "\r\n", "#", "\\"],
  6,
);
const table = fc
  .integer({ min: 1, max: 4 })
  .chain((width) =>
    fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 8 }),
  )
  .map((rows) => rows.map((row, index) => [String(index + 1), ...row]));
const dialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  lineEnds: fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 2 }),
  encoding: fc.constantFrom("utf8", "utf8-bom", "utf16le", "latin1"),
  above: fc.constantFrom("nothing", "sep", "title", "comment"),
  quotesAll: fc.boolean(),
  spaced: fc.boolean(),
  endsInSeparator: fc.boolean(),
  endsInLineEnd: fc.boolean(),
});
type Dialect = typeof dialect extends fc.Arbitrary<infer Value> ? Value : never;

function write(rows: string[][], style: Dialect): Buffer {
  const { delimiter, lineEnds, encoding } = style;
  const quote = (value: string): string =>
    style.quotesAll || value.includes(delimiter) || /["\r\n]|^ /.test(value)
      ? `"${value.replaceAll('"', '""')}"`
      : value;
  const above = {
    nothing: [],
    sep: [`sep=${delimiter}`],
    title: ["Stock report", " "],
    comment: ["# made, by; hand"],
  };
  const lines = [
    ...above[style.above],
    ...rows.map(
      (row) =>
        row.map(quote).join(style.spaced ? `${delimiter} ` : delimiter) +
        (style.endsInSeparator ? delimiter : ""),
    ),
  ];
  const text = lines
    .map(
      (line, index) =>
        line +
        (index < lines.length - 1 || style.endsInLineEnd ? (lineEnds[index % lineEnds.length] ?? "") : ""),
    )
    .join("");
  if (encoding === "utf8" || encoding === "latin1") return Buffer.from(text, encoding);
  return Buffer.from(`\uFEFF${text}`, encoding === "utf16le" ? encoding : "utf8");
}

test("a random table in a random dialect reads back the same", { timeout: 120_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(table, dialect, async (rows, style) => {
      const names = ["id", "name", "city", "note", "tag"].slice(0, rows[0]?.length);
      const result = await read(write([names, ...rows], style));
      expect(result.names).toEqual(names);
      expect(result.rows).toEqual(rows.map((row) => row.map((value) => value || null)));
      expect(result.malformed).toEqual([]);
    }),
    { seed: SEED, numRuns: 150 },
  );
});

const noise = textOf(["x", "y", ",", ",", '"', '"', " ", "\n", "\n", "\r", "\r\n", "#", '"x"'], 10);

test("a full read and a read of the first rows agree on any late text", { timeout: 120_000 }, async () => {
  const heads = fc.constantFrom(
    ...[
      ["a,b", "1,2"],
      ["a", "1"],
      ["a, b", "1, 2"],
    ].flatMap(([header = "", row = ""]) =>
      ["\n", "\r\n"].map((end) => ({ head: header + end + (row + end).repeat(310), last: end + row + end })),
    ),
  );
  await fc.assert(
    fc.asyncProperty(heads, noise, fc.boolean(), async ({ head, last }, late, goesOn) => {
      const content = head + late + (goesOn ? last : "");
      const [full, first] = [await read(content), await read(content, { limit: 1000 })];
      expect([full.rows.slice(310), full.malformed]).toEqual([first.rows.slice(310), first.malformed]);
    }),
    { seed: SEED, numRuns: 100 },
  );
});

test("records do not depend on where the text is cut into pieces", () => {
  const split = (pieces: string[]): unknown[] => {
    const splitter = new RecordSplitter({ delimiter: ",", spaced: false, escape: '"' }, 0, 1000);
    return [...pieces.flatMap((piece) => splitter.push(piece, false)), ...splitter.push("", true)];
  };
  fc.assert(
    fc.property(fc.array(noise, { maxLength: 5 }), (pieces) => {
      expect(split(pieces)).toEqual(split([pieces.join("")]));
    }),
    { seed: SEED, numRuns: 2000 },
  );
});
