import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { afterEach, beforeEach, expect, it } from "vitest";
import type { Progress } from "../../src-shared/progress.ts";
import { named } from "../engine/workbench.ts";
import { RemoteBench } from "./home.ts";
import { isWhole, Loopback, sendContent, tagOf, type Answer, type Lack } from "./loopback.ts";

const bench = new RemoteBench();
const CSV = Buffer.from(`id,kind\n${Array.from({ length: 30_000 }, (_, id) => `${id},a\n`).join("")}`);
const server = new Loopback();
let url: string;
beforeEach(async () => {
  url = `${(await server.start()).url}/data.csv`;
  server.exchanges = [];
});
afterEach(() => server.stop());

/** Serves the table, but answers the first `times` fetches of all of it with `fault`. */
function failFetches(fault: Answer, times: number = Infinity): void {
  let faults = 0;
  server.answer = (request, response) =>
    request.method === "GET" && !request.headers.range && faults++ < times
      ? fault(request, response)
      : sendContent(request, response, CSV);
}

function sendHalf(response: ServerResponse, then: () => void = () => undefined): void {
  response.writeHead(200, { etag: `"${tagOf(CSV)}"` }).write(CSV.subarray(0, 100_000), then);
}

const cut = (_request: IncomingMessage, response: ServerResponse): void =>
  sendHalf(response, () => response.destroy());

it.each<[string, Answer]>([
  ["a busy server", (_request, response) => response.writeHead(503).end()],
  ["a cut connection", cut],
])("tries again after %s", async (_name, fault) => {
  failFetches(fault, 2);
  expect((await bench.profile(url)).report.run.totalRows).toBe(30_000);
  expect(server.takeBodies().filter(isWhole)).toHaveLength(3);
  expect(bench.copies()).toEqual([CSV.length]);
});

it.each<[string, Answer, string]>([
  ["a cut connection", cut, "was cut off"],
  ["a short body", (_request, response) => sendHalf(response, () => response.end()), "was cut off"],
  ["a stall", (_request, response) => sendHalf(response), "stopped sending data"],
  [
    "a new version",
    (request, response) => sendContent(request, response, Buffer.from(CSV).fill(55, 8, 9)),
    "changed while",
  ],
  [
    "a change during the fetch",
    (request, response) => {
      server.answer = (later, answer) => sendContent(later, answer, Buffer.from("id\n1\n"));
      sendContent(request, response, CSV);
    },
    "changed while",
  ],
])("makes no copy and no report of %s", async (name, fault, words) => {
  failFetches(fault);
  if (name === "a stall") bench.settings({ stallSeconds: 0.5 });
  await expect(bench.profile(url)).rejects.toThrow(words);
  expect(bench.copies()).toEqual([]);
});

it("ends a streamed read when one object fails, and does not report on the others", async () => {
  server.answer = (request, response) =>
    request.url === "/other.csv" && request.method === "GET" && !request.headers.range
      ? response.writeHead(403).end()
      : sendContent(request, response, CSV);
  await expect(bench.profile([url, `${server.url}/other.csv`], {}, { localCopyLimit: 0 })).rejects.toThrow(
    "is denied",
  );
});

it("shows bytes and objects, and a cancel removes the partial copy", async () => {
  failFetches((_request, response) => {
    sendHalf(response);
    const drip = setInterval(() => response.write("1"), 20);
    response.on("close", () => clearInterval(drip));
  }, 1);
  const dataset = await bench.open(url);
  const controller = new AbortController();
  const onProgress = ({ fetched }: Progress): void => {
    if (fetched === "98 KiB of 224 KiB · 0 of 1 object") controller.abort();
  };
  await expect(dataset.run({}, { signal: controller.signal, onProgress })).rejects.toMatchObject({
    code: "cancelled",
  });
  expect(bench.copies()).toEqual([]);
  expect((await dataset.run({})).run.totalRows).toBe(30_000);
});

it.each([
  [403, "", "is denied"],
  [403, "<Error><Message>Request has expired</Message></Error>", "have expired"],
  [404, "", "was not found"],
  [200, "<!DOCTYPE html><title>Sign in</title>", "gave a web page, not data"],
])("words status %i with %j", async (status, body, words) => {
  server.answer = (_request, response) => response.writeHead(status).end(body);
  await expect(bench.open(url)).rejects.toThrow(words);
  expect(bench.copies()).toEqual([]);
});

it.each<Lack[][]>([
  [["ranges"]],
  [["HEAD"]],
  [["length"]],
  [["ETag"]],
  [["ranges", "HEAD", "length", "ETag"]],
])("works with a server that has no %j", async (lacks) => {
  const parquet = readFileSync(await bench.write("SELECT i AS id FROM range(30000) AS t(i)"));
  server.answer = (request, response) =>
    sendContent(request, response, request.url === "/data.csv" ? CSV : parquet, lacks);
  for (const location of [url, `${server.url}/data.parquet`]) {
    const { dataset, report } = await bench.profile(location);
    expect(named(report.columns, "id")).toMatchObject({ distinct: 30_000, max: 29_999 });
    await dataset.run({ sample: { method: "first", rows: 10 } });
    expect(server.takeBodies().filter(isWhole)).toHaveLength(1);
  }
  expect(bench.copies()).toHaveLength(lacks.includes("ETag") ? 0 : 2);
});

it("sends a password to its own host, and not on to another", async () => {
  const other = await new Loopback((request, response) => sendContent(request, response, CSV)).start();
  server.answer = (_request, response) =>
    response.writeHead(302, { location: `${other.url}/moved.csv` }).end();
  const { report } = await bench.profile(`${url.replace("//", "//ann:PLANTED@")}?sig=PLANTED`);
  await other.stop();
  expect(server.exchanges[0]?.headers.authorization).toBe(`Basic ${btoa("ann:PLANTED")}`);
  expect(JSON.stringify(other.exchanges)).not.toMatch(/authorization|PLANTED/);
  expect(report.source.locations).toEqual([url]);
});
