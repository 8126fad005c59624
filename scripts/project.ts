import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "..");

/** Where builds go and where the app starts from. ASSAY_DIST lets several builds stand side by side. */
export function distFolder(): string {
  return resolve(ROOT, process.env.ASSAY_DIST ?? "dist");
}

/** Runs a program on this terminal. When it fails, the script ends with its status. */
export function runOrExit(program: string, args: readonly string[], cwd = ROOT): void {
  const { status, error } = spawnSync(program, args, { cwd, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs an installed package's command on this Node, which needs no shell on any platform. */
export function runTool(name: string, command: string, args: readonly string[]): void {
  const folder = join(ROOT, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    bin: Record<string, string>;
  };
  runOrExit(process.execPath, [join(folder, bin[command] ?? command), ...args]);
}
