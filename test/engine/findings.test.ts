import { expect, test } from "vitest";
import { expectFindingsOpenTheirRows, findingRows, named, rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();

/** A column `v` of 1,000 rows, from `i` = 0 up, beside a unique one. */
const CASES: [name: string, value: string, findings: Record<string, number>][] = [
  ["a clean column", "i % 7", {}],
  ["no value", "NULL::INT", { "always-missing:v": 1000 }],
  ["some nulls", "if(i < 500, NULL, i % 7)", { "missing-values": 500 }],
  ["mostly nulls", "if(i <= 500, NULL, i % 7)", { "mostly-missing": 501 }],
  [
    "NaN and infinity",
    "CASE i WHEN 1 THEN 'nan'::DOUBLE WHEN 2 THEN '-inf'::DOUBLE ELSE i END",
    { "non-finite:v": 2 },
  ],
  ["empty and blank", "['', ' ', chr(12288), 'x'][i % 4 + 1]", { "empty-text:v": 250, "blank-text:v": 500 }],
  [
    "case and outer space",
    "['West', 'west' || chr(9), 'East', 'North'][i % 4 + 1]",
    { "mixed-spellings:v": 500 },
  ],
  ["composed accents", "['é', 'e' || chr(769), 'e', 'f'][i % 4 + 1]", { "mixed-spellings:v": 500 }],
  [
    "garbled text",
    "['CafÃ©', 'itâ€™s', 'a' || chr(27), chr(65533), 'ok'][i % 5 + 1]",
    { "garbled-text:v": 800 },
  ],
  ["real accents", "['SÃO PAULO', '“CAFÉ”', 'Ångström', 'a' || chr(10) || 'b', 'été…»'][i % 5 + 1]", {}],
  ["text placeholders", "['n/a', '-', 'red', 'blue'][i % 4 + 1]", { "placeholder-values:v": 500 }],
  ["NA among country codes", "['NA', 'DE', 'FR', 'ZA'][i % 4 + 1]", {}],
  ["a common None", "['None', 'Minor', 'Major'][i % 3 + 1]", {}],
  ["a rare None", "if(i < 49, 'None', ['Minor', 'Major'][i % 2 + 1])", { "placeholder-values:v": 49 }],
  ["a far sentinel, told once", "if(i < 3, -999, i % 30)", { "placeholder-values:v": 3 }],
  ["-999 among its neighbours", "-i * 3 // 3 * 1.0", {}],
  ["numbers as text", "if(i < 50, 'unknown', (i % 300)::VARCHAR)", { "numbers-as-text:v": 50 }],
  ["too few numbers", "if(i < 51, 'unknown', (i % 300)::VARCHAR)", {}],
  ["numbers stored as text", "(i % 300)::VARCHAR", { "numbers-as-text:v": 0 }],
  ["numbers and NA, told once", "if(i < 5, 'NA', (i % 300)::VARCHAR)", { "numbers-as-text:v": 5 }],
  ["dates as text", "if(i < 2, 'soon', (DATE '2024-01-01' + i::INT)::VARCHAR)", { "dates-as-text:v": 2 }],
  ["a code", "lpad((i % 300)::VARCHAR, 4, '0')", {}],
  ["a short code of one width with a rare zero", "lpad((999 + i)::VARCHAR, 4, '0')", {}],
  ["a code with strays", "if(i < 3, 'X1', (10000 + i % 300)::VARCHAR)", { "codes-as-text:v": 3 }],
  ["a nearly unique text", "'u' || greatest(i, 2)", { "nearly-unique:v": 3 }],
  ["a nearly unique sequence", "greatest(i, 1)", { "nearly-unique:v": 2 }],
  ["names that coincide", "'Mount ' || if(i < 80, i // 2, i)", {}],
  ["sparse amounts that repeat", "greatest(i, 1) * 37", {}],
  ["one value", "'same'", { "single-value:v": 1000 }],
  ["only empty text, told once", "''", { "empty-text:v": 1000 }],
  ["far outliers", "CASE i WHEN 0 THEN -1e6 WHEN 1 THEN 1e6 ELSE i END", { "far-outliers:v": 2 }],
  ["a smooth tail", "if(i < 992, i % 100, 100 * pow(2, i - 991))", {}],
  [
    "a stray year",
    "if(i = 0, TIMESTAMP '9024-12-31', TIMESTAMP '2024-01-01' + to_hours(i))",
    { "far-outliers:v": 1 },
  ],
  ["odd shapes", "if(i < 10, 'AB' || i, 'AB-' || (i % 100))", { "odd-shapes:v": 10 }],
  [
    "over 1% that lack a hyphen",
    "if(i < 60, 'AB' || (i + 700), 'AB-' || (i % 300 + 100))",
    { "odd-shapes:v": 60 },
  ],
  ["a second family of codes", "if(i < 60, 'AB-' || i || '/X', 'AB-' || (i % 100))", {}],
  ["padding", "if(i < 40, ' north', ['east', 'south'][i % 2 + 1])", { "padded-text:v": 40 }],
  ["a zero among readings", "if(i < 8, 0, 90 + i % 60)", { "placeholder-values:v": 8 }],
  ["a zero among counts", "i % 60", {}],
  [
    "the first day of 1970",
    "if(i < 30, DATE '1970-01-01', DATE '2020-01-01' + i::INT)",
    { "placeholder-values:v": 30 },
  ],
  ["that day among birthdays", "DATE '1969-01-01' + i::INT", {}],
  [
    "that day far too often",
    "if(i < 30, DATE '1970-01-01', DATE '1950-01-02' + 14 * i::INT)",
    { "placeholder-values:v": 30 },
  ],
  ["codes with a letter after them", "(85000 + i % 300) || if(i % 10 = 0, 'A', '')", {}],
  [
    "postcodes of several countries",
    "if(i % 12 = 0, ['K1A 0B1', 'SW1A 1AA', '1011 AB'][i % 5 % 3 + 1], lpad((i % 300 * 97)::VARCHAR, 5, '0'))",
    {},
  ],
  ["a classification", "if(i % 25 = 0, ['X', 'Y'][i % 2 + 1], (i % 22 + 1)::VARCHAR)", {}],
  [
    "people who share a name",
    "'Ann ' || translate((greatest(i, 3) + 1000)::VARCHAR, '0123456789', 'aeiourstln').replace('e', 'E')",
    {},
  ],
  ["remarks that repeat", "'we went to the shop on day ' || greatest(i, 3)", {}],
  [
    "an odd shape that is a placeholder",
    "if(i < 3, 'N/A', 'AB-' || (i % 100))",
    { "placeholder-values:v": 3 },
  ],
];

test.each(CASES)("%s", async (_name, value, findings) => {
  const profiled = await bench.profileQuery(`SELECT i, ${value} AS v FROM range(1000) t(i)`);
  expect(findingRows(profiled.report)).toEqual(findings);
  await expectFindingsOpenTheirRows(profiled);
});

test("a code with nothing wrong only labels its column", async () => {
  const { report } = await bench.profile(bench.csv("zip\n00501\n60614\n"));
  expect(named(report.columns, "zip")).toMatchObject({ category: "text", labels: ["code"], min: "00501" });
  expect(report.verdict.cleanColumns).toBe(1);
});

test("duplicates open together, the most copied first, and nulls equal each other", async () => {
  const profiled = await bench.profile(bench.csv("a,b\n,7\n1,1\n5,8\n1,1.0\n,7\n1,1\n"));
  const [finding] = profiled.report.findings;
  expect(finding).toMatchObject({ id: "duplicate-rows", rows: 5, evidence: { groups: 2, extraRows: 3 } });
  expect((await rowsOf(profiled, { type: "duplicates" })).map(({ number }) => number)).toEqual([
    2, 4, 6, 1, 5,
  ]);
});

test("chosen columns alone do not make rows duplicates", async () => {
  const { report } = await bench.profile(bench.csv("id,kind\n1,a\n2,a\n3,b\n"), {
    scope: { columns: ["kind"] },
  });
  expect(report.findings).toEqual([]);
  expect(report.coverage.limits).toEqual([{ subject: "Duplicate rows", reason: "needs every column" }]);
});

test("columns are missing together only on exactly the same rows, and the cells at fault are marked", async () => {
  const profiled = await bench.profileQuery(`SELECT i,
    if(i < 10, NULL, i) AS a, if(i < 10, NULL, -i) AS b, if(i BETWEEN 1 AND 10, NULL, i) AS c, if(i BETWEEN 5 AND 24, NULL, i) AS d
    FROM range(100) t(i)`);
  expect(profiled.report.findings.map(({ kind, columns, rows }) => [kind, columns, rows])).toEqual([
    ["missing-values", ["d", "c"], 24],
    ["missing-together", ["a", "b"], 10],
  ]);
  expect(profiled.report.verdict.text).toBe("No problems · 2 notes · 1 of 5 columns clean");
  const rows = await rowsOf(profiled, { type: "missing", columns: ["d", "c"] });
  expect([rows[0], rows[4], rows[23]].map((row) => row?.marked)).toEqual([[3], [3, 4], [4]]);
});

test("awkward column names work in every finding", async () => {
  const names = `select,2nd try,a.b,"q""x",value,n,rowid,data,hash,spelling`;
  const row = (text: string): string =>
    `${names
      .split(",")
      .map(() => text)
      .join(",")}\n`;
  const profiled = await bench.profile(
    bench.csv(`${names}\n${["x", "X", "x", "N/A", "\u0001"].map(row).join("")}`, "it's [1]*.csv"),
  );
  expect(profiled.report.coverage.limits).toEqual([]);
  expect(profiled.report.findings).toHaveLength(31);
  await expectFindingsOpenTheirRows(profiled);
});

test("the SQL shown gives the same rows in a plain DuckDB", async () => {
  const query =
    "SELECT i // 2 * (i > 3)::INT + i % 2 AS k, ['a', 'A ', NULL, 'b'][i % 4 + 1] AS v FROM range(9) t(i) UNION ALL SELECT 1, 'b'";
  for (const name of ["t.parquet", "t.csv"]) {
    const { dataset, report } = await bench.profile(await bench.write(query, name));
    expect(report.findings.length).toBeGreaterThan(2);
    for (const { selection, rows } of report.findings) {
      const sql = await dataset.rowsSql({ setup: {}, fingerprint: report.source.fingerprint, selection });
      expect(await bench.sql.all(sql), sql).toHaveLength(rows);
    }
  }
});

test("many columns of numbers stored as text are one finding", async () => {
  const { report } = await bench.profileQuery(
    "SELECT i::VARCHAR a, (-i)::VARCHAR b, (i * 2)::VARCHAR c, (i * 3)::VARCHAR d FROM range(20) t(i)",
  );
  expect(report.findings).toMatchObject([{ kind: "numbers-as-text", columns: ["a", "b", "c", "d"] }]);
});
