import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { folderWith } from "../store/folder-with.ts";
import { ASSAY } from "./assay.ts";

// Far more than a pipe holds, so the command is still writing when it is stopped.
const COPIES = `a,b\n${"one,two\n".repeat(200_000)}`;
const ROWS = ["rows", "a.csv", "--finding", "duplicate-rows"];

function start(args: string[]): {
  child: ChildProcessWithoutNullStreams;
  scratch: string;
  ended: Promise<unknown>;
} {
  const scratch = folderWith({});
  const child = spawn(process.execPath, [ASSAY, ...args], {
    cwd: folderWith({ "a.csv": COPIES }),
    env: { ...process.env, TMPDIR: scratch, TEMP: scratch },
  });
  const ended = Promise.all([text(child.stderr), once(child, "exit")]).then(([stderr]) => ({
    // A shell reports both of these as 130.
    status: child.signalCode === "SIGINT" ? 130 : child.exitCode,
    stderr,
    leftovers: readdirSync(scratch),
  }));
  return { child, scratch, ended };
}

test.each([[ROWS], [["profile", "a.csv"]]])("a closed pipe ends %j quietly", async (args) => {
  const { child, ended } = start(args);
  child.stdout.destroy();
  expect(await ended).toEqual({ status: 0, stderr: "", leftovers: [] });
});

// On Windows, `kill` ends a process outright, whatever the signal.
const testSignal = test.skipIf(process.platform === "win32");

testSignal("Ctrl-C while rows are being written ends quietly", async () => {
  const { child, ended } = start(ROWS);
  await once(child.stdout, "readable");
  child.kill("SIGINT");
  child.stdout.resume();
  expect(await ended).toEqual({ status: 130, stderr: "", leftovers: [] });
});

testSignal("Ctrl-C while waiting for standard input ends quietly", async () => {
  const { child, scratch, ended } = start(["profile", "-"]);
  await expect.poll(() => readdirSync(scratch)).not.toEqual([]);
  child.kill("SIGINT");
  expect(await ended).toEqual({ status: 130, stderr: "", leftovers: [] });
});
