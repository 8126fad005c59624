import { tableFromArrays, tableToIPC } from "apache-arrow";
import { expect, it, onTestFinished } from "vitest";
import { assayProcess } from "./assay-process.ts";
import { RemoteBench } from "./home.ts";
import { isWhole, Loopback, sendContent, type Lack } from "./loopback.ts";

const bench = new RemoteBench();
const MIB = 1024 ** 2;
const arrow = (mib: number): Buffer =>
  Buffer.from(tableToIPC(tableFromArrays({ n: new Float64Array((mib * MIB) / 8) }), "file"));
const CSV = Buffer.from(`name,note\n${`a,${"b".repeat(1021)}\n`.repeat(9 * 1024)}`);

async function serve(content: () => Buffer, lacks: Lack[] = []): Promise<Loopback> {
  const web = await new Loopback((request, response) =>
    sendContent(request, response, content(), lacks),
  ).start();
  onTestFinished(() => web.stop());
  return web;
}

it("gives a large object's size before fetching it whole, and asks again when it changes", async () => {
  let content = arrow(9);
  const web = await serve(() => content);
  const address = `${web.url}/a.arrow`;
  const refusal = (size: string): object => ({
    code: "needs-fetch",
    message: expect.stringContaining(`a.arrow (${size})`),
  });
  await expect(bench.open(address, { agreedBytes: 0 })).rejects.toMatchObject(refusal("9.0 MiB"));
  expect(await assayProcess("plan", address)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("a.arrow (9.0 MiB)"),
  });
  expect(web.takeBodies().filter(isWhole)).toEqual([]);

  const dataset = await bench.open(address, { agreedBytes: Infinity });
  expect((await dataset.preview(undefined)).rows).toHaveLength(100);
  expect(web.takeBodies().filter(isWhole)).toHaveLength(1);
  await bench.open(address, { agreedBytes: 0 });
  content = arrow(10);
  await expect(dataset.preview(undefined)).rejects.toMatchObject(refusal("10.0 MiB"));
  expect(web.takeBodies().filter(isWhole)).toEqual([]);
  content = arrow(1);
  expect((await dataset.preview(undefined)).source.bytes).toBe(content.length);
});

it.each<[Lack, string, number]>([
  ["ETag", "(9.0 MiB)", 0],
  ["length", "(over 8.0 MiB; the server gives no size)", 1],
])("asks before a large file from a server with no %s", async (lack, size, begun) => {
  const web = await serve(() => CSV, [lack]);
  await expect(bench.open(`${web.url}/a.csv`, { agreedBytes: 0 })).rejects.toThrow(size);
  expect(web.takeBodies().filter(isWhole)).toHaveLength(begun);
});
