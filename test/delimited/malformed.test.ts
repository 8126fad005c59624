import { describe, expect, test } from "vitest";
import { useTextReader } from "./read-text.ts";

const read = useTextReader();

// A fault among the first rows is seen before the load; a later one has to stop the load itself.
describe.each([0, 400])("after %i clean rows", (clean) => {
  const after = async (text: string): Promise<{ rows: unknown[]; malformed: unknown[] }> => {
    const { rows, malformed } = await read(`a,b\n${"0,0\n".repeat(clean)}1,2\n${text}`);
    return {
      rows: rows.slice(clean + 1),
      malformed: malformed.map(([row, line, ...rest]) => [
        Number(row) - clean,
        Number(line) - clean,
        ...rest,
      ]),
    };
  };

  test.each([
    ["oops", ["oops", null], "1 field where the header has 2"],
    ["5,6,7", ["5", "6"], "3 fields where the header has 2"],
    ["5,6,", ["5", "6"], "3 fields where the header has 2"],
    ['5,6,""', ["5", "6"], "3 fields where the header has 2"],
    ['5,"open', ["5", '"open'], "A quote is opened and not closed"],
    ['5,"x"y', ["5", '"x"y'], "Text follows a closing quote"],
    ['5,"x" "y"', ["5", '"x" "y"'], "Text follows a closing quote"],
  ])("the line %j is kept and named", async (line, row, problem) => {
    expect(await after(`${line}\n3,4\n"8",9\n`)).toEqual({
      rows: [row, ["3", "4"], ["8", "9"]],
      malformed: [[2, 3, line, problem]],
    });
  });

  test("a file cut inside quotes names its last line", async () => {
    expect((await after('3,"cut sho')).malformed).toEqual([
      [2, 3, '3,"cut sho', "A quote is opened and not closed"],
    ]);
  });

  test("line numbers count empty lines and breaks inside quotes", async () => {
    expect(await after('\n"x\r\ny",4\noops\n')).toEqual({
      rows: [
        ["x\r\ny", "4"],
        ["oops", null],
      ],
      malformed: [[3, 6, "oops", "1 field where the header has 2"]],
    });
  });

  test("quotes, other line ends and odd characters are no fault", async () => {
    expect(await after('"x,""y""",5" disk\r\n"",\u001f\0\r\r\n7,8')).toEqual({
      rows: [
        ['x,"y"', '5" disk'],
        [null, "\u001f\0"],
        ["7", "8"],
      ],
      malformed: [],
    });
  });
});

test("the header stands when every row is longer", async () => {
  const { names, malformed } = await read("a,b\n1,2,9\n3,4,9");
  expect(names).toEqual(["a", "b"]);
  expect(malformed.map((fault) => fault.slice(1, 3))).toEqual([
    [2, "1,2,9"],
    [3, "3,4,9"],
  ]);
});

test("a late value after the separator that ends each line is not lost", async () => {
  const { malformed } = await read(`a,b,\n${"1,2,\n".repeat(400)}3,4,5\n`);
  expect(malformed.map((fault) => fault[2])).toEqual(["3,4,5"]);
});

test("a backslash may escape quotes", async () => {
  expect((await read('a,b\n1,"say \\"hi\\", then go"\n')).rows).toEqual([["1", 'say "hi", then go']]);
  expect((await read('a,b\n1,"C:\\"\n')).rows).toEqual([["1", "C:\\"]]);
});

test("what was passed over is reported", async () => {
  const { loaded } = await read("a,b\n1,2\n,\n# note\n,\n3,4\n");
  expect(loaded.notes).toEqual([
    "1 comment line was passed over.",
    "2 rows of separators only were passed over.",
  ]);
});
