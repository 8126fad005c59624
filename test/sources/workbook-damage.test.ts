import fc from "fast-check";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { AssayError } from "../../src-shared/assay-error.ts";
import { ReadingRoom, type ReadTable } from "./reading-room.ts";
import { STYLE, styled, withPart, workbookFile } from "./workbook-file.ts";

const room = new ReadingRoom();
const read = (workbook: Uint8Array): Promise<ReadTable> => room.read(room.file("book.xlsx", workbook));
const SHEET = "xl/worksheets/0.xml";
const SEEDED = { seed: 1904, numRuns: 100, endOnFailure: true };

const SOUND = workbookFile(
  {
    Data: [
      ["id", "day", "code", "word"],
      [1234, styled(45351, STYLE.date), styled(501, STYLE.postal), '<c r="D2" t="s"><v>0</v></c>'],
      [
        5678,
        '<c t="d"><v>2024-03-01</v></c>',
        styled(601, STYLE.postal),
        '<c t="str"><f>A1</f><v>jam</v></c>',
      ],
    ],
  },
  { strings: "<si><t>tea</t></si>" },
);
const VALUES = {
  id: ["1234", "5678"],
  day: ["2024-02-29", "2024-03-01"],
  code: ["00501", "00601"],
  word: ["tea", "jam"],
};

/** Changes the bytes and leaves the checksum. The parts are stored unpacked, so that all else stays sound. */
function spoiled(workbook: Uint8Array, text: string, by: string): Buffer {
  const stored = Buffer.from(zipSync(unzipSync(workbook), { level: 0 }));
  stored.write(by, stored.indexOf(text));
  return stored;
}

test.each([
  ["a digit in a sheet", spoiled(SOUND, "5678", "5679")],
  ["a letter in the shared texts", spoiled(SOUND, "<t>tea", "<t>sea")],
  ["a format", spoiled(SOUND, '"00000"', '"0.000"')],
  ["a sheet that ends early", withPart(SOUND, SHEET, (xml) => xml.slice(0, xml.lastIndexOf("<row>")))],
  ["lost styles", withPart(SOUND, "xl/styles.xml", () => null)],
  ["lost links", withPart(SOUND, "xl/_rels/workbook.xml.rels", () => null)],
  [
    "rows out of order",
    withPart(SOUND, SHEET, (xml) => xml.replace("<row>", '<row r="5">').replace("<row>", '<row r="2">')),
  ],
  ["a row past the last", withPart(SOUND, SHEET, (xml) => xml.replace("<row>", '<row r="99999999999">'))],
  ["two cells in one place", withPart(SOUND, SHEET, (xml) => xml.replace('r="D2"', 'r="A2"'))],
])("damage is refused: %s", async (_name, workbook) => {
  await expect(read(workbook)).rejects.toThrow(
    "book.xlsx cannot be read as an Excel workbook: it is cut short, damaged",
  );
});

const LONG = workbookFile({ Data: [["id"], ...Array.from({ length: 30_000 }, (_, at) => [at])] });

test("damage far down a long sheet is refused", async () => {
  await expect(read(spoiled(LONG, ">29000<", ">29001<"))).rejects.toThrow("damaged");
  expect(await room.tableCount()).toBe(0);
});

test("a read of the first rows alone is refused for damage among them", async () => {
  const path = room.file("book.xlsx", spoiled(LONG, ">3<", ">4<"));
  await expect(room.read(path, {}, { limit: 10 })).rejects.toThrow("damaged");
});

/** Null for a refusal in the user's words. Any other error is thrown. */
async function readOrRefuse(workbook: Uint8Array): Promise<ReadTable | null> {
  try {
    return await read(workbook);
  } catch (error) {
    if (error instanceof AssayError && ["bad-source", "over-limit"].includes(error.code)) return null;
    throw error;
  }
}

test("a workbook with a flipped bit or a cut end is refused, or gives every true value", async () => {
  const anywhere = fc.noBias(fc.nat(SOUND.length - 1));
  const flipped = fc
    .tuple(anywhere, fc.nat(7))
    .map(([place, bit]) => SOUND.map((byte, at) => (at === place ? byte ^ (1 << bit) : byte)));
  const cut = anywhere.map((length) => SOUND.slice(0, length));
  const property = fc.asyncProperty(fc.oneof(flipped, flipped, flipped, cut), async (workbook) => {
    const table = await readOrRefuse(workbook);
    if (table !== null) expect(table.values).toMatchObject(VALUES);
  });
  await fc.assert(property, SEEDED);
}, 30_000);

test("XML that was spoiled before it was packed is read or refused, and never breaks the reader", async () => {
  const part = fc.constantFrom(SHEET, SHEET, SHEET, ...Object.keys(unzipSync(SOUND)));
  const stray = fc.constantFrom(
    "",
    "9",
    "-",
    "1e999",
    "99999999999",
    "ZZZZ",
    "<",
    '"',
    "&#x110000;",
    "_xD800_",
    "\0",
    "<row>",
  );
  // At the start of a text or an attribute's value, the XML stays well formed and the damage goes deeper.
  const property = fc.asyncProperty(
    part,
    fc.noBias(fc.nat()),
    fc.nat(2),
    stray,
    async (name, pick, lost, text) => {
      const workbook = withPart(SOUND, name, (xml) => {
        const starts = [...xml.matchAll(/(?<==")|(?<=>)[^<]/g)];
        const at = starts[pick % starts.length]?.index ?? 0;
        return xml.slice(0, at) + text + xml.slice(at + lost);
      });
      await readOrRefuse(workbook);
    },
  );
  await fc.assert(property, SEEDED);
}, 30_000);
