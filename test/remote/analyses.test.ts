import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { publish } from "../../src-main/engine/dataset/publish.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { RemoteBench } from "./home.ts";
import { isWhole, Loopback, sendContent } from "./loopback.ts";

const bench = new RemoteBench();
let content: Buffer;
let url: string;
const server = new Loopback((request, response) => sendContent(request, response, content));
beforeEach(async () => {
  const rows = "SELECT i AS id, DATE '2024-01-01' + (i // 10000)::INTEGER AS day FROM range(30000) AS t(i)";
  content = readFileSync(await bench.write(rows));
  url = `${(await server.start()).url}/days.parquet`;
});
afterEach(async () => {
  await server.stop();
  expect(server.takeBodies().filter(isWhole)).toHaveLength(1);
});

describe.each([undefined, 0])("with one fetch, and a limit of %s", (localCopyLimit) => {
  it("runs checks, custom SQL too", async () => {
    const setup: Setup = {
      checks: [{ name: "late", type: "custom_sql", query: "FROM data WHERE id >= 29990" }],
    };
    const { results } = await (await bench.open(url, { localCopyLimit, keep: "loaded" })).check(setup);
    expect(results).toMatchObject([{ state: "failed", failedRows: 10 }]);
  });

  it("counts each segment's rows beside a sample", async () => {
    const setup: Setup = { sample: { method: "random", rows: 300 }, grain: { window: "day", column: "day" } };
    const { report } = await bench.profile(url, setup, { localCopyLimit });
    expect(report.segments?.map(({ totalRows }) => totalRows)).toEqual([10_000, 10_000, 10_000]);
  });

  it("publishes an object", async () => {
    const setup: Setup = { checks: [{ name: "ids", type: "unique", column: "id" }] };
    const path = join(bench.folder, "published.parquet");
    const { outcome } = await publish(await bench.open(url, { localCopyLimit }), setup, {
      path,
      replace: true,
    });
    expect([outcome, readFileSync(path).equals(content)]).toEqual(["published", true]);
  });
});
