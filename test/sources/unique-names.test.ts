import fc from "fast-check";
import { expect, test } from "vitest";
import { uniqueNames } from "../../src-main/engine/sources/unique-names.ts";

test("repeats are numbered, and blanks are named by position", () => {
  expect(uniqueNames(["id", "ID", "id", "id_2", " "])).toEqual({
    names: ["id", "ID_3", "id_4", "id_2", "column_5"],
    repeatedNames: [["id", "ID_3", "id_4"]],
  });
});

test("names differ in any case, and a name written once is kept", () => {
  const name = fc.constantFrom<string>(
    "a",
    "A",
    "a_2",
    "A_3",
    "",
    "column_1",
    "column_2",
    "#ROW",
    "#file",
    "#row_2",
  );
  fc.assert(
    fc.property(fc.array(name), (written) => {
      const { names } = uniqueNames(written);
      expect(new Set(["#row", "#file", ...names.map((each) => each.toLowerCase())]).size).toBe(
        written.length + 2,
      );
      const lookMade = ["a_2", "A_3", "column_1", "#row_2"].filter((each) => written.includes(each));
      expect(lookMade.map((each) => names[written.indexOf(each)])).toEqual(lookMade);
    }),
    { seed: 3 },
  );
});
