import type { SeededRandom } from "../../src-main/engine/examples/seeded-random.ts";

/** A table as text, without its header. */
export type Cells = string[][];

interface Spot {
  rows: Cells;
  row: string[];
  column: number;
  text: string;
}

const RATE = 0.01;
const KEYBOARD = ["1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm"];

function pick<Item>(items: readonly Item[], random: SeededRandom): Item {
  return items[random.integer(0, items.length - 1)] as Item;
}

function keyBeside(character: string): string {
  const key = character.toLowerCase();
  const line = KEYBOARD.find((keys) => keys.includes(key)) ?? "";
  return line[line.indexOf(key) + 1] ?? line.at(-2) ?? "e";
}

export const ERRORS: Record<string, (spot: Spot, random: SeededRandom) => string> = {
  "Keyboard slip"({ text }, random) {
    const at = random.integer(0, text.length - 1);
    const [before, own, next, after] = [
      text.slice(0, at),
      text.charAt(at),
      text.charAt(at + 1),
      text.slice(at + 2),
    ];
    const slips = [keyBeside(own) + next, next, own + keyBeside(own) + next, next + own];
    return before + pick(slips, random) + after;
  },
  "Another row's value": ({ rows, column }, random) => pick(rows, random)[column] ?? "",
  Truncation: ({ text }, random) =>
    text.slice(0, Math.ceil(text.length * (0.4 + 0.4 * random.fraction()))).trim(),
  "Another column's value": ({ row }, random) => pick(row, random),
};

/** A copy with errors in 1% of the cells of each column of words that repeat. */
export function plant(rows: Cells, spoil: (typeof ERRORS)[string], random: SeededRandom): Cells {
  const isOfWords = (rows[0] ?? []).map((_, column) => {
    const values = new Set(rows.map((row) => row[column] ?? ""));
    return (
      values.size * 2 < rows.length &&
      [...values].filter((text) => /[a-z]{2}/i.test(text)).length * 2 > values.size
    );
  });
  return rows.map((row) =>
    row.map((text, column) =>
      isOfWords[column] && text !== "" && random.fraction() < RATE
        ? spoil({ rows, row, column, text }, random) || text
        : text,
    ),
  );
}
