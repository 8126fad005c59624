import type { ServerResponse } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, it } from "vitest";
import { named } from "../engine/workbench.ts";
import { RemoteBench } from "./home.ts";
import { Loopback, sendContent } from "./loopback.ts";

const bench = new RemoteBench();
const CSV = Buffer.from(`id,kind\n${Array.from({ length: 3000 }, (_, id) => `${id},a\n`).join("")}`);
const PACKED = { gzip: gzipSync(CSV), br: brotliCompressSync(CSV) };
const server = new Loopback();
let url: string;
beforeEach(async () => {
  url = `${(await server.start()).url}/data.csv`;
  server.exchanges = [];
});
afterEach(() => server.stop());

const half = (content: Buffer): Buffer => content.subarray(0, content.length >> 1);
const packed = (coding: string, content: Buffer) => (response: ServerResponse) =>
  response.writeHead(200, { etag: '"1"', "content-encoding": coding }).end(content);

function serve(send: (response: ServerResponse) => unknown): void {
  server.answer = ({ method }, response) =>
    method === "HEAD" ? response.writeHead(200, { etag: '"1"' }).end() : send(response);
}

it.each<[string, (response: ServerResponse) => unknown, string]>([
  [
    "chunks that are cut under Connection: close",
    (response) =>
      response
        .writeHead(200, { etag: '"1"', connection: "close", "transfer-encoding": "chunked" })
        .write(half(CSV), () => response.socket?.end()),
    "was cut off",
  ],
  ["half a gzip body", packed("gzip", half(PACKED.gzip)), "was cut off"],
  ["half a Brotli body", packed("br", half(PACKED.br)), "was cut off"],
  [
    "a wrong gzip checksum",
    packed("gzip", Buffer.from(PACKED.gzip).fill(0, PACKED.gzip.length - 8)),
    "damaged",
  ],
  ["a 202", (response) => response.writeHead(202).end("state\nqueued\n"), "still preparing"],
  ["a 204", (response) => response.writeHead(204).end(), "status 204"],
  ["a part that was not asked for", (response) => response.writeHead(206).end(half(CSV)), "status 206"],
])("makes no copy and no report of %s", async (_name, send, words) => {
  serve(send);
  await expect(bench.profile(url)).rejects.toThrow(words);
  expect(bench.copies()).toEqual([]);
});

it.each(Object.entries(PACKED))("reads a whole %s body", async (coding, content) => {
  serve(packed(coding, content));
  expect((await bench.profile(url)).report.run.totalRows).toBe(3000);
});

it.each([202, 429, 503])("waits as long as a %i asks", async (status) => {
  let readyAt: number | undefined;
  server.answer = (request, response) =>
    Date.now() < (readyAt ??= Date.now() + 1000)
      ? response.writeHead(status, { "retry-after": "1" }).end()
      : sendContent(request, response, CSV);
  expect((await bench.profile(url)).report.run.totalRows).toBe(3000);
  expect(server.exchanges.slice(0, 3).map(({ method }) => method)).toEqual(["HEAD", "HEAD", "GET"]);
});

it.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])(
  "does not wait for an hour",
  async (wait) => {
    server.answer = (_request, response) => response.writeHead(429, { "retry-after": wait }).end();
    await expect(bench.open(url)).rejects.toThrow(/try again in 3,\d{3} seconds/);
    expect(server.exchanges).toHaveLength(1);
  },
);

it("reads from a server whose Last-Modified is always now, and keeps no copy", async () => {
  server.answer = (request, response) => {
    const now = new Date(Date.now() + server.exchanges.length * 1000).toUTCString();
    sendContent(request, response.setHeader("date", now).setHeader("last-modified", now), CSV, ["ETag"]);
  };
  expect((await bench.profile(url)).report.run.totalRows).toBe(3000);
  expect(bench.copies()).toEqual([]);
});

it("still sees that an old file was rewritten just now", async () => {
  server.answer = (request, response) => {
    const modified = new Date(request.method === "HEAD" ? 0 : Date.now()).toUTCString();
    sendContent(request, response.setHeader("last-modified", modified), CSV, ["ETag"]);
  };
  await expect(bench.profile(url)).rejects.toThrow("changed while");
});

it.each([
  ["KOI8-R", Buffer.from([0xeb, 0xc1, 0xda, 0xc1, 0xce, 0xd8])],
  ['"windows-1251"', Buffer.from([0xca, 0xe0, 0xe7, 0xe0, 0xed, 0xfc])],
  ["ISO-8859-1", Buffer.from("Казань")],
  ["no-such-charset", Buffer.from("Казань")],
])("reads text that is sent as %s", async (charset, city) => {
  const content = Buffer.concat([Buffer.from("id,city\n1,"), city, Buffer.from("\n")]);
  server.answer = (request, response) =>
    sendContent(request, response.setHeader("content-type", `text/csv; charset=${charset}`), content);
  expect(JSON.stringify(named((await bench.profile(url)).report.columns, "city"))).toContain('"Казань"');
});
