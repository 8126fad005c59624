import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, onTestFinished, test } from "vitest";
import { ASSAY, expectRefusal, type Outcome } from "../cli/assay.ts";
import { RemoteBench } from "../remote/home.ts";
import { Loopback, sendContent } from "../remote/loopback.ts";
import { folderWith } from "../store/folder-with.ts";

const bench = new RemoteBench();
const ROWS = "SELECT md5((i // 2)::VARCHAR) AS token FROM range(60000) AS t(i)";
const TEMPORARY = { TMPDIR: "small" };
const SCRATCH_IS_FULL = /temporary files in .*small: the disk is full\. Free some space, or set TMPDIR/;

// The disk is mounted in a namespace of the command's own, which needs no root where Linux allows it.
const OWN_MOUNTS = ["--map-root-user", "--mount", "sh", "-c"];
const MOUNT = "mount -t tmpfs -o size=256k none small";
const canMount = spawnSync("unshare", [...OWN_MOUNTS, "mount -t tmpfs none test"]).status === 0;

/** Runs the command beside a folder `small` that holds 256 KiB. What it leaves there is added to its output. */
function withSmallDisk(args: string[], env: NodeJS.ProcessEnv = {}): Promise<Outcome> {
  mkdirSync(join(bench.folder, "small"), { recursive: true });
  const script = `${MOUNT} && "$@"; status=$?; find small -type f -size +0 ! -name '*.lease'; exit $status`;
  const options = { cwd: bench.folder, env: { ...process.env, ...env } };
  return new Promise((resolve) => {
    const command = [...OWN_MOUNTS, script, "sh", process.execPath, ASSAY, ...args];
    const child = execFile("unshare", command, options, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}

describe.runIf(canMount)("a disk that fills", () => {
  test("during a spill ends the run, and no column is called unavailable", async () => {
    const path = await bench.write("SELECT i, md5(i::VARCHAR) AS token FROM range(1500000) AS t(i)");
    expectRefusal(
      await withSmallDisk(["profile", path, "--memory-limit", "64MiB"], TEMPORARY),
      SCRATCH_IS_FULL,
    );
  });

  test("while a file is unpacked is not blamed on the file", async () => {
    const packed = gzipSync(readFileSync(await bench.write(ROWS, "a.csv")));
    const path = join(folderWith({ "a.csv.gz": packed }), "a.csv.gz");
    expectRefusal(await withSmallDisk(["profile", path], TEMPORARY), SCRATCH_IS_FULL);
  });

  test.each(["csv", "parquet", "arrow"])("during an export to %s leaves no file", async (format) => {
    const args = [
      "rows",
      await bench.write(ROWS),
      "--finding",
      "duplicate-rows",
      "--out",
      `small/a.${format}`,
    ];
    expectRefusal(await withSmallDisk(args), `Cannot write small/a.${format}: the disk is full`);
  });

  test("during a fetch of unknown length leaves no copy", async () => {
    const content = readFileSync(await bench.write(ROWS, "a.csv"));
    const server = new Loopback((request, response) =>
      sendContent(request, response, content, ["length", "ranges"]),
    );
    await server.start();
    onTestFinished(() => server.stop());
    const outcome = await withSmallDisk(["profile", `${server.url}/a.csv`], {
      ...TEMPORARY,
      ASSAY_HOME: "small",
    });
    expectRefusal(outcome, /disk is (too )?full/);
  });
});
