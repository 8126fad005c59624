import fc from "fast-check";
import { expect, test } from "vitest";
import type { Step } from "../../src-shared/schema/clean-steps.ts";
import { Workbench } from "../engine/workbench.ts";
import { cleanFile, jsonLines } from "./cleaning.ts";

const bench = new Workbench();
const NAMES = ["id", "a", "b", "c"];
const cell = fc.record({
  value: fc.constantFrom(
    "",
    "x",
    " x",
    "X ",
    "N/A",
    "$1,200",
    "9400",
    "1.50",
    'say "hi"',
    "two\nlines",
    "a;b",
    "é",
    "#1",
  ),
  quoted: fc.boolean(),
});
const row = fc.record({
  id: fc.integer({ min: 1, max: 4 }),
  cells: fc.tuple(cell, cell, cell),
  isMalformed: fc.nat(9).map((n) => n === 5),
});
const columns = fc.subarray(["a", "b"], { minLength: 1 });
const step = fc.oneof<fc.Arbitrary<Step>[]>(
  fc.record({ type: fc.constant("trim"), columns }),
  fc.record({
    type: fc.constant("case"),
    columns,
    to: fc.constantFrom("upper", "title"),
    where: fc.constantFrom(undefined, "id > 2"),
  }),
  fc.record({ type: fc.constant("missing"), columns }),
  fc.record({ type: fc.constant("fill"), columns, value: fc.constantFrom("a,b", '"', "\r\n") }),
  fc.record({ type: fc.constant("number"), columns, decimal: fc.constant("."), unit: fc.constant("$") }),
  fc.constant({ type: "set_from", column: "a", by: "id", values: [{ when: "1", to: "one" }] }),
  fc.record({
    type: fc.constant("drop_duplicates"),
    key: fc.constantFrom(undefined, ["id", "a"]),
    keep: fc.constantFrom("first", "last"),
  }),
  fc.constant({ type: "set_aside", check: "filled" }),
);

/** An independent reader, which gives each field as it is written. */
function writtenFields(text: string, separator: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, field = "", end] of text.matchAll(
    new RegExp(`("(?:[^"]|"")*"|[^"\r\n${separator}]*)(${separator}|\r?\n)`, "gy"),
  )) {
    rows.at(-1)!.push(field);
    if (end !== separator) rows.push([]);
  }
  return rows.slice(1, -1);
}

const valueOf = (field: string) =>
  (field.startsWith('"') ? field.slice(1, -1).replaceAll('""', '"') : field) || null;

test(
  "every row is accounted for, the log and the copy agree, and untouched cells are as written",
  { timeout: 120_000 },
  async () => {
    const table = fc.record({
      rows: fc.array(row, { minLength: 1, maxLength: 14, size: "max" }),
      separator: fc.constantFrom(",", ";", "\t"),
      lineEnd: fc.constantFrom("\n", "\r\n"),
      clean: fc.array(step, { maxLength: 5, size: "max" }),
      dropped: fc.constantFrom(undefined, "a", "c", "id"),
    });
    const property = fc.asyncProperty(table, async ({ rows, separator, lineEnd, clean, dropped }) => {
      const written = rows.map(({ id, cells, isMalformed }) => [
        String(id),
        ...cells.map(({ value, quoted }) =>
          quoted || /["\n,;]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value,
        ),
        ...(isMalformed ? ["more"] : []),
      ]);
      const source = bench.csv(
        [NAMES, ...written].map((fields) => fields.join(separator) + lineEnd).join(""),
      );
      const setup = {
        read: { delimiter: separator, skipLines: 0, headerLines: 1, skipFooter: 0 },
        checks: [{ name: "filled", type: "not_null" as const, column: "b" }],
        clean: [...clean, ...(dropped ? [{ type: "drop_columns" as const, columns: [dropped] }] : [])],
      };
      const { text, copy, dataset } = await cleanFile(bench, source, setup, {
        log: "log.jsonl",
        rejects: "rejects.jsonl",
      });
      await dataset.close();
      const [out, log, rejects] = [
        writtenFields(text, separator),
        jsonLines(bench, "log.jsonl"),
        jsonLines(bench, "rejects.jsonl"),
      ];
      const duplicates = log.filter(({ outcome }) => outcome === "duplicate");
      expect(out.length + rejects.length + duplicates.length).toBe(rows.length);
      expect(copy.rows).toMatchObject({
        kept: out.length,
        rejected: rejects.length,
        duplicates: duplicates.length,
      });

      const gone = new Set([
        ...rejects.map((reject) => reject["#row"]),
        ...duplicates.map((line) => line.row),
      ]);
      const kept = written
        .map((fields, at) => ({ fields, number: at + 1 }))
        .filter(({ number }) => !gone.has(number));
      for (const [at, { fields, number }] of kept.entries()) {
        for (const [position, name] of NAMES.filter((each) => each !== dropped).entries()) {
          const [before, after] = [fields[NAMES.indexOf(name)]!, out[at]![position]!];
          let value = valueOf(before);
          for (const line of log.filter((each) => each.row === number && each.column === name)) {
            expect(line).toMatchObject({ old: value, copy_row: at + 1 });
            value = line.new;
          }
          expect(valueOf(after)).toBe(value);
          if (value === valueOf(before)) expect(after).toBe(before);
        }
      }
      for (const [at, { changed }] of copy.steps.entries())
        expect(log.filter((line) => line.step === at + 1 && line.outcome === "changed")).toHaveLength(
          changed,
        );
    });
    await fc.assert(property, { seed: 18, numRuns: 30, endOnFailure: true });
  },
);
