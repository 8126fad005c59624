import { describe, expect, test } from "vitest";
import { quoteText } from "../../src-main/engine/db/quote.ts";
import { parseSetupYaml, toSetup } from "../../src-main/engine/store/setup-yaml.ts";
import { checkFor } from "../../src-shared/checks/from-finding.ts";
import type { Filter } from "../../src-shared/schema/sample.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { numbersOf, openedRows, runChecks, type Unnamed } from "../checks/checking.ts";
import { expectFindingsOpenTheirRows, findingRows, named, rowsOf, Workbench } from "../engine/workbench.ts";

const bench = new Workbench();

/** A file of an id and the column `v`. */
function column(values: string[], separator = ","): string {
  const lines = values.map((value, at) => `${at + 1}${separator}"${value}"`);
  return bench.csv([`id${separator}v`, ...lines].join("\n"));
}

async function failing(path: string, check: Unnamed, setup: Setup = {}): Promise<number[] | string | null> {
  const dataset = await bench.open(path, { read: setup.read });
  const report = await runChecks(dataset, [check], setup);
  const result = report.results.at(-1)!;
  if (result.failedRows === null) return result.error;
  const rows = numbersOf(await openedRows(dataset, report, result));
  expect(rows).toHaveLength(result.failedRows);
  return rows;
}

async function kept(path: string, filter: Omit<Filter, "column">, setup: Setup = {}): Promise<number[]> {
  const profiled = await bench.profile(path, { ...setup, filters: [{ column: "v", ...filter }] });
  return numbersOf(await rowsOf(profiled, { type: "all" }));
}

describe("a relation", () => {
  test.each<[string[], string[], number[]]>([
    [["250.00", "250.10", "401.9"], ["250.00", "250.10", "401.9", "V58.69"], []],
    [["10.0", "11.0", "99.0"], ["10", "11", "X12"], [3]],
    [["10", "11", "X12"], ["10.0", "11.0", "99.0"], [3]],
    [["1.5", "2.25"], ["1,50", "1.002,25", "offen"], [2]],
    [["9007199254740993", "9007199254740992"], ["9007199254740992", "x"], [1]],
    [["7", "8"], ["007", "8", "x"], [1]],
    [["345.10", "V1"], ["345.1", "V1"], [1]],
    [["2024-01-31", "2024-02-01"], ["31.01.2024", "02.02.2024", "bald"], [2]],
    [["true", "false"], ["TRUE", "maybe"], [2]],
  ])("from %j to %j has the orphans %j", async (from, to, orphans) => {
    const check: Unnamed = { type: "relationships", column: "v", to: "other", toColumn: "v" };
    expect(await failing(column(from), check, { tables: { other: column(to, ";") } })).toEqual(orphans);
  });

  test("between number types loses no digit", async () => {
    const from = await bench.write("SELECT unnest([9007199254740993, 9007199254740992, 0]) AS v");
    const other = await bench.write("SELECT unnest([9007199254740992, -0.0::DOUBLE]::DOUBLE[]) AS v");
    expect(
      await failing(
        from,
        { type: "relationships", column: "v", to: "other", toColumn: "v" },
        { tables: { other } },
      ),
    ).toEqual([1]);
  });
});

describe("text with a stray word", () => {
  test.each<[string[], string, { min?: string | number; max?: string | number }, number[], number[]]>([
    [["120,50", "75,00", "1.300,25", "offen", "9,99"], ";", { min: 0, max: 2000 }, [1, 2, 3, 5], [4]],
    [["1,200.50", "2,300.00", "900.10", "pending"], ",", { min: 1000 }, [1, 2], [4]],
    [["1 200", "−5", "30", "x"], ",", { max: 30 }, [2, 3], [4]],
    [["1.5", "2.5", "1,5", "x"], ",", { min: 1 }, [1, 2], [3, 4]],
    [["0.30000000000000000001", "0.3", "x"], ",", { max: 0.3 }, [2], [3]],
    [["31.01.2024", "01.02.2024", "bald", "15.03.2024"], ";", { min: "2024-02-01" }, [2, 4], [3]],
    [
      ["01/02/2024", "13/02/2024", "14/02/2024", "02/13/2024", "?x"],
      ",",
      { max: "2024/2/13" },
      [1, 2],
      [4, 5],
    ],
    [
      ["Jan 31, 2024 8:05 PM", "2024-01-31T23:00:00.1234567Z", "1 March 2024", "x"],
      ",",
      { max: "2024-01-31" },
      [1, 2],
      [4],
    ],
    [["08:30", "17:45", "noon"], ",", { min: "09:00" }, [2], [3]],
  ])(
    "%j compares by its notation, in a filter, a check and a rule",
    async (values, separator, bounds, within, unread) => {
      const path = column(values, separator);
      const outside = values.flatMap((_, at) => (within.includes(at + 1) ? [] : at + 1));
      expect(await failing(path, { type: "range", column: "v", ...bounds })).toEqual(outside);
      const ruled = await bench.profile(path, { columns: { v: bounds } });
      expect(findingRows(ruled.report)["out-of-range:v"]).toBe(outside.length);
      await expectFindingsOpenTheirRows(ruled);

      const filtered = await bench.profile(path, { filters: [{ column: "v", ...bounds }] });
      expect(numbersOf(await rowsOf(filtered, { type: "all" }))).toEqual(within);
      const told = filtered.report.findings.find(({ kind }) => kind === "uncompared-rows")!;
      expect(told.rows).toBe(unread.length);
      expect((await rowsOf(filtered, told.selection)).map(({ cells }) => cells[1])).toEqual(
        unread.map((row) => values[row - 1]),
      );
    },
  );

  test("one late word among 30,000 changes nothing but itself, also on a sample and while browsing", async () => {
    const rows = Array.from(
      { length: 30_000 },
      (_, at) => `${at % 100},5;${String(1 + (at % 28)).padStart(2, "0")}.03.2024`,
    );
    const path = bench.csv(["amount;day", ...rows, "offen;bald"].join("\n"));
    const filters = [{ column: "amount", min: 90 }];
    const { dataset, report } = await bench.profile(path, { filters });
    expect(report.run.evaluatedRows).toBe(3000);
    expect(named(report.columns, "amount")).toMatchObject({ type: "DOUBLE", min: 90.5, max: 99.5 });
    expect(findingRows(report)["uncompared-rows"]).toBe(1);
    const sampled = await dataset.run({ filters, sample: { rows: 100 } });
    expect([sampled.run.totalRows, findingRows(sampled)["uncompared-rows"]]).toEqual([3000, 1]);

    const setup = { filters: [{ column: "day", min: "2024-03-28" }] };
    const request = { setup, fingerprint: report.source.fingerprint, allowRead: true };
    const view = await dataset.openRows({ ...request, selection: { type: "all" } });
    expect(view).toMatchObject({ total: Math.floor(30_000 / 28), uncompared: { rows: 1, columns: ["day"] } });
    const apart = await dataset.openRows({ ...request, selection: { type: "uncompared", columns: ["day"] } });
    expect(await dataset.page(apart.id, 0, 9)).toMatchObject([
      { number: 30_001, cells: ["offen", "bald"], marked: [1] },
    ]);
  });

  test("a row that another filter leaves out is not told as uncompared", async () => {
    const filters = [
      { column: "v", min: 2 },
      { column: "id", max: 3 },
    ];
    const { report } = await bench.profile(column(["1", "x", "3", "y"]), { filters });
    expect([report.run.evaluatedRows, findingRows(report)["uncompared-rows"]]).toEqual([1, 1]);
  });

  test("a value that is sought or allowed matches as the number or the day that it is", async () => {
    const amounts = column(["9,90", "9,9", "1,25", "offen"], ";");
    expect(await kept(amounts, { is: 9.9 })).toEqual([1, 2]);
    expect(await failing(amounts, { type: "accepted_values", column: "v", values: [9.9, "offen"] })).toEqual([
      3,
    ]);
    expect(await kept(amounts, { is: "9,9" })).toEqual([2]);
    const days = column(["31.01.2024 08:00", "01.02.2024 00:00", "bald"]);
    expect(await kept(days, { is: "2024-01-31" })).toEqual([1]);
    expect(await failing(days, { type: "accepted_values", column: "v", values: ["2024-02-01"] })).toEqual([
      1, 3,
    ]);
  });

  test("a text that is sought or allowed tells 250.10 from 250.1, and finds an amount in another notation", async () => {
    const codes = column(["250.10", "250.1", "401.9", "V58.69"]);
    expect(await kept(codes, { is: "250.10" })).toEqual([1]);
    const values = ["250.10", "401.9", "V58.69"];
    expect(await failing(codes, { type: "accepted_values", column: "v", values })).toEqual([2]);
    expect(await kept(column(["1.300,25", "7,50", "offen"], ";"), { is: "1300.25" })).toEqual([1]);
    const listed = toSetup(parseSetupYaml("setup.yaml", "filters: [{ column: v, is: 250.10 }]"));
    expect(await kept(codes, listed.filters![0]!)).toEqual([1]);
  });

  test.each([
    [["12", "NA", "7", "NA", "NA", "pending"]],
    [["2024-01-31", "n/a", "2024-02-01", "-", "NULL", "soon"]],
  ])("a stray word does not turn the missing markers of %j into values", async (values) => {
    expect(await failing(column(values), { type: "not_null", column: "v" })).toEqual([2, 4, 5]);
    expect(await kept(column(values), { missing: true })).toEqual([2, 4, 5]);
  });

  test("whether 2.500 is a whole number is not guessed", async () => {
    const path = column(["1", "2.500", "viele"], ";");
    const check = { type: "reads_as", column: "v", readAs: "integer" } as const;
    expect(await failing(path, check)).toMatch(/both with a decimal comma and with a decimal point/);
    expect(await failing(path, check, { read: { decimal: "," } })).toEqual([3]);
  });

  test("text that is declared, stored or a code matches only as it is written", async () => {
    expect(
      await kept(column(["1.1", "1.10", "x"]), { is: "1.10" }, { read: { types: { v: "text" } } }),
    ).toEqual([2]);
    expect(await kept(await bench.write("SELECT unnest(['1.1', '1.10']) AS v"), { is: "1.10" })).toEqual([2]);
    expect(await kept(column(["007", "7", "x"]), { is: 7 })).toEqual([2]);
  });

  test.each<[string[], Omit<Filter, "column">, RegExp]>([
    [["1,234", "2,345", "x"], { min: 2 }, /decimal comma.*`decimal`/],
    [["01/02/2024", "03/04/2024", "x"], { min: "2024-02-01" }, /day-first and month-first/],
    [["1,5", "2,5", "x"], { min: "1,5" }, /a number/],
    [["31.01.2024", "01.02.2024", "x"], { min: "31.01.2024" }, /a time such as/],
  ])("%j is not compared with %j by a guess", async (values, bounds, cause) => {
    await expect(kept(column(values), bounds)).rejects.toThrow(cause);
    expect(await failing(column(values), { type: "range", column: "v", ...bounds } as Unnamed)).toMatch(
      /cannot be compared|do not suit/,
    );
  });

  test("the finding and the check made from it hold the same row", async () => {
    const path = column(["1,200.50", "2,300.00", "15,000.25", "900.10", "pending"]);
    const { report } = await bench.profile(path);
    const finding = report.findings.find(({ kind }) => kind === "numbers-as-text")!;
    expect([finding.rows, await failing(path, checkFor(finding, report.columns, []))]).toEqual([1, [5]]);
  });
});

describe("a format", () => {
  test.each([
    ["%d/%m/%Y", "07/03/24", "07/03/2024"],
    ["%Y-%m-%d", "24-03-07", "2024-03-07"],
    ["%d%m%Y", "070324", "07032024"],
    ["%d/%m/%Y %H%M", "07/03/24 0000", "07/03/2024 0000"],
    ["%d %b %Y", "epoch", "7 Mar 2024"],
  ])("%s does not fit %s, as a type or as text", async (format, bad, good) => {
    const read = { types: { v: { type: "date" as const, format } } };
    await expect(bench.profile(column([good, bad]), { read })).rejects.toThrow(`"${bad}" is not a date`);
    expect(named((await bench.profile(column([good]), { read })).report.columns, "v").min).toBe("2024-03-07");
    const stored = await bench.write(`SELECT unnest([${quoteText(good)}, ${quoteText(bad)}]) AS v`);
    expect(
      findingRows((await bench.profile(stored, { textAsTime: { v: format } })).report)["unparsed-times:v"],
    ).toBe(1);
  });
});

describe("wide decimals", () => {
  const TABLE = `SELECT (1234567890123456789 + i)::DECIMAL(38, 0) AS id, 1234567890123456789 + i AS whole,
    ('1.00000000000000000' || i)::DECIMAL(38, 18) AS v FROM range(3) t(i)`;

  test.each<[Unnamed, number[]]>([
    [{ type: "accepted_values", column: "id", values: ["1234567890123456789"] }, [2, 3]],
    [{ type: "range", column: "id", max: "1234567890123456789" }, [2, 3]],
    [{ type: "range", column: "id", min: "1234567890123456789.5", max: 1e40 }, [1]],
    [{ type: "range", column: "whole", max: "1234567890123456790.5" }, [3]],
    [{ type: "accepted_values", column: "v", values: [1, "1.0000000000000000015"] }, [2, 3]],
    [{ type: "range", column: "v", min: -1e30, max: 1 }, [2, 3]],
    [{ type: "range", column: "v", min: 1e30 }, [1, 2, 3]],
  ])("%j fails %j", async (check, rows) => {
    expect(await failing(await bench.write(TABLE), check)).toEqual(rows);
  });

  test("are filtered exactly", async () => {
    expect(await kept(await bench.write(TABLE), { is: "1.000000000000000001" })).toEqual([2]);
  });
});
