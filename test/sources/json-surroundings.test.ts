import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { Database } from "../../src-main/engine/db/database.ts";
import { Job } from "../../src-main/engine/db/job.ts";
import { piecesWithoutFence } from "../../src-main/engine/sources/json/markdown-fence.ts";
import { ReadingRoom } from "./reading-room.ts";

const room = new ReadingRoom();

test.each([
  ["an array", '```json\n[\n{"a": "```"},\n{"a": "b"}\n]\n```\n'],
  ["lines", '\n```\r\n{"a": "```"}\r\n{"a": "b"}\r\n```'],
  ["a wrapper", '~~~ json\n{"rows": [{"a": "```"}, {"a": "b"}]}\n~~~\n'],
])("a Markdown fence around %s is passed over and told", async (_name, content) => {
  const { values, malformed, source } = await room.read(room.file("a.json", content));
  expect([values.a, malformed]).toEqual([["```", "b"], null]);
  expect(source.description.read.notes.join()).toContain("Markdown fence");
});

test("a malformed line inside a fence keeps its number", async () => {
  const { malformed } = await room.read(room.file("a.jsonl", '```\n{"a": 1}\n{"a"\n```\n'));
  expect(await room.job.all(`SELECT line, text FROM ${malformed ?? ""}`)).toEqual([
    { line: 3, text: '{"a"' },
  ]);
});

test("a fence is found wherever the pieces break", async () => {
  const line = `"${"x".repeat(300)}\`\`\`a`;
  const whole = `\`\`\`json\n${line}\n\`\`\``;
  for (let at = 0; at < whole.length; at++)
    expect(await text(piecesWithoutFence(Readable.from([whole.slice(0, at), whole.slice(at)])))).toBe(
      `\n${line}\n`,
    );
});

async function useLeastMemory(): Promise<void> {
  await room.job.database.close();
  room.job = new Job(await Database.open({ memoryLimit: 64 * 1024 ** 2, threads: 2 }));
}

const TEXTS = [...Array(20_000).keys()].map((n) => `${n} "],}{[ \\${"\\".repeat(n % 3)}`);
const RECORDS = TEXTS.map((a) => ({ a }));

test.each([
  ["JSON Lines", RECORDS.map((record) => JSON.stringify(record)).join("\r\n")],
  ["an array", JSON.stringify(RECORDS, null, 1)],
  ["objects one after another", RECORDS.map((record) => JSON.stringify(record, null, 1)).join("")],
  ["a wrapper", JSON.stringify({ rows: RECORDS })],
])("the least memory allowed is enough for %s", async (_name, content) => {
  await useLeastMemory();
  const { values, malformed } = await room.read(room.file("a.json", content));
  expect([values.a, malformed]).toEqual([TEXTS, null]);
});

test("faults are still found in the least memory allowed", async () => {
  await useLeastMemory();
  const { malformed } = await room.read(room.file("a.jsonl", '{"a": 1}\n\n{"a"\n'));
  expect(await room.job.all(`SELECT line FROM ${malformed ?? ""}`)).toEqual([{ line: 3 }]);
  for (const content of ['[{"a": 1}, {"a": 2}', '[{"a": 1} {"a": 2}]', '[{"a": 1}] [{"a": 2}]'])
    await expect(room.read(room.file("a.json", content)), content).rejects.toThrow(/cut short/);
});
