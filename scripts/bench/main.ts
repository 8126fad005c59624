import { join, resolve } from "node:path";
import { Command } from "commander";
import { wholeNumber } from "../../src-main/cli/options/parsers.ts";
import { distFolder, ROOT } from "../project.ts";
import { buildTargets } from "../targets.ts";
import { installPeers, peerCommand, timeProcess, type Timing } from "./peers.ts";
import { describeResults, type Program, type Result } from "./results.ts";
import { tableFile } from "./tables.ts";
import { chooseWorkloads, WORKLOADS, type Workload } from "./workloads.ts";

const CACHE = join(ROOT, ".cache");
const PEERS = resolve(process.env.ASSAY_BENCH_PEERS ?? join(CACHE, "peers"));

// Timed runs stay out of the user's own history.
process.env.ASSAY_HOME = join(CACHE, "bench-home");

async function measure(workload: Workload, runs: number, assay: string): Promise<Result> {
  const { name, peers, step } = workload;
  const path = await tableFile(workload);
  const commands = new Map<Program, string[]>([
    ["Assay", [process.execPath, assay, ...(workload.command ?? ["profile"]), path]],
  ]);
  for (const peer of peers) commands.set(peer, peerCommand(peer, PEERS, path));
  const timings = new Map<Program, Timing[]>();
  // In turn, so that a slow spell of the machine falls on every program alike.
  for (let run = 1; run <= runs; run++) {
    for (const [program, command] of commands) {
      const timed = step ? await step(path) : timeProcess(command, PEERS);
      const timing = typeof timed === "number" ? { seconds: timed, peakBytes: null } : timed;
      timings.set(program, [...(timings.get(program) ?? []), timing]);
      console.error(`${name}, run ${run}: ${program} ${timing.seconds.toFixed(3)} s`);
    }
  }
  return { name, timings };
}

async function bench(names: string[], { runs }: { runs: number }): Promise<void> {
  const workloads = chooseWorkloads(names);
  if (workloads.some(({ step }) => !step)) installPeers(PEERS);
  await buildTargets(["cli", "library"]);
  const assay = join(distFolder(), "cli", "assay.mjs");
  const results: Result[] = [];
  for (const workload of workloads) {
    // One failure does not cost the figures of the others.
    await measure(workload, runs, assay).then((result) => results.push(result), fail);
  }
  console.log(describeResults(results, runs));
}

function fail(error: unknown): void {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

await new Command("npm run bench --")
  .description("Times Assay beside its peers.")
  .argument("[name...]", WORKLOADS.map(({ name }) => name).join(", "))
  .option("--runs <n>", "how often to time each", wholeNumber(1), 3)
  .action(bench)
  .parseAsync()
  .catch(fail);
