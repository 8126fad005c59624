import { describe, expect, it } from "vitest";
import { fingerprintOf } from "../../src-main/engine/values/fingerprints.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import type { ValuesQuery } from "../../src-shared/schema/value-list.ts";
import { valuesRequest } from "../../src-shared/values-request.ts";
import { rowsOf, Workbench } from "./workbench.ts";

const bench = new Workbench();
const CITIES = {
  "New York": 60,
  Malmö: 50,
  Oslo: 40,
  "": 4,
  "new york": 3,
  "York, New": 2,
  Malmo: 1,
  NewYork: 1,
};
const cities = (): string =>
  bench.csv(
    `city,n\n${Object.entries(CITIES)
      .map(([city, n]) => `${city && `"${city}"`},1\n`.repeat(n))
      .join("")}`,
  );

describe("fingerprints", () => {
  it.each([
    ["Tom Cruise", " cruise, TOM tom", true, false],
    ["Gödel", "godel.", true, true],
    ["data set", "dataset", false, true],
    ["A1001", "A10010", false, false],
    ["12 Main St 3", "3 Main St 12", false, false],
    ["A+", "A-", false, false],
    ["a", "b", false, false],
  ])("%s and %s", (a, b, byWords, byLetters) => {
    expect(fingerprintOf(a, "fingerprint") === fingerprintOf(b, "fingerprint")).toBe(byWords);
    expect(fingerprintOf(a, "ngram") === fingerprintOf(b, "ngram")).toBe(byLetters);
  });
});

describe("a column's values", () => {
  it("are counted, sorted, searched, grouped and marked", async () => {
    const { dataset, report } = await bench.profile(cities());
    const lists = await dataset.values();
    const list = (query: Partial<ValuesQuery> & { limit?: number }) =>
      lists.list(report, { column: "city", ...query });
    const all = await list({});
    expect(all.values.map(({ value, count }) => [value ?? "", count])).toEqual(Object.entries(CITIES));
    expect(all.values.filter(({ value }) => value === "new york" || value === "New York")).toEqual([
      { value: "New York", count: 60 },
      { value: "new york", count: 3, finding: "mixed-spellings:city", suggestion: "New York" },
    ]);
    expect(all.values.find(({ value }) => value === "Malmo")?.suggestion).toBe("Malmö");
    const groupsOf = ({ groups }: typeof all) =>
      groups.map(({ commonest, count, spellings }) => [
        commonest,
        count,
        spellings.map(({ value }) => value),
      ]);
    expect(groupsOf(all)).toEqual([
      ["New York", 65, ["New York", "new york", "York, New"]],
      ["Malmö", 51, ["Malmö", "Malmo"]],
    ]);
    expect(groupsOf(await list({ groups: "ngram", search: "WYO" }))).toEqual([
      ["New York", 64, ["New York", "new york", "NewYork"]],
    ]);
    const found = await list({ search: "MALMO", sort: "value", reverse: true });
    expect(found.values.map(({ value }) => value)).toEqual(["Malmö", "Malmo"]);
    expect((await list({ limit: 1 })).leftOut).toEqual({ values: 7, groups: 1 });
    expect((await list({ search: "'%" })).values).toEqual([]);
  });

  it("gives a group all its spellings on a page that ends inside it", async () => {
    const { dataset, report } = await bench.profile(cities());
    const request = valuesRequest(report, { column: "city", groups: "fingerprint" });
    const { matched, lines } = await (await dataset.values()).page(request, 3, 2);
    expect(matched).toEqual({ values: 5, groups: 2, rows: 116 });
    expect(lines).toMatchObject([
      { value: "York, New" },
      { count: 51, spellings: [{ count: 50 }, { count: 1 }] },
    ]);
  });

  it("open exactly their rows, in a column of any type", async () => {
    const profiled = await bench.profileQuery(`SELECT
      ['nan', 'inf', '-0.0', '0.0', '0.1', NULL][1 + i % 6]::DOUBLE AS value, (i % 2 / 10)::FLOAT AS n,
      9223372036854775807 - i % 2 AS id, (i % 2 / 4)::DECIMAL(30, 20) AS head, i % 3 = 0 AS flag,
      TIMESTAMPTZ '2024-01-01 10:00:00.5Z' + to_days(i % 2) AS placed, TIME '10:00' + to_hours(i % 2) AS clock,
      [i % 2, NULL] AS list, ('\\xFF' || i % 2)::BLOB AS bytes, to_days(i % 2) AS span, NULL::VARCHAR AS nothing,
      ['', ' ', 'a' || chr(0), 'it''s'][1 + i % 4] AS "odd ""text"""
      FROM range(12) t(i)`);
    const lists = await profiled.dataset.values();
    for (const { name: column, distinct, missing } of profiled.report.columns) {
      const { values } = await lists.list(profiled.report, { column });
      expect(values, column).toHaveLength(distinct! + Math.sign(missing!));
      for (const { value, count } of values) {
        const selection: Selection =
          value === null
            ? { type: "missing", columns: [column] }
            : { type: "values", column, values: [value] };
        expect(await rowsOf(profiled, selection), `${column} ${value}`).toHaveLength(count);
      }
      const path = `${bench.folder}/out.csv`;
      const written = await lists.export(profiled.report, { column }, { path, replace: true });
      expect(written.rows).toBe(values.length);
    }
  });

  it("groups across batches, and goes on after a cancel", async () => {
    const { dataset, report } = await bench.profileQuery(
      "SELECT if(i < 20000, 'a w' || i, 'w' || i - 20000 || ' a') AS name FROM range(40000) t(i)",
    );
    const lists = await dataset.values();
    const request = valuesRequest(report, { column: "name", groups: "fingerprint" });
    const abort = new AbortController();
    const onProgress = ({ fraction }: { fraction: number | null }) => void (fraction && abort.abort());
    await expect(lists.page(request, 0, 1, { signal: abort.signal, onProgress })).rejects.toMatchObject({
      code: "cancelled",
    });
    expect((await lists.page(request, 0, 1)).matched).toEqual({
      values: 40_000,
      groups: 20_000,
      rows: 40_000,
    });
  });

  it("are read only with leave, and then once", async () => {
    const { dataset, report } = await bench.profile(cities());
    const [lists, request] = [await dataset.values(), valuesRequest(report, { column: "city" })];
    await lists.page(request, 0, 1);
    await dataset.release();
    await expect(lists.page(request, 0, 1)).rejects.toMatchObject({ code: "needs-read" });
    await lists.page({ ...request, allowRead: true }, 0, 1);
    expect(await bench.readsDuring(() => lists.page({ ...request, search: "o" }, 0, 1))).toEqual([]);
  });
});
