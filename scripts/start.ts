// npm start -- [FILE...]
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { provideSystemPackages } from "./display.ts";
import { appArguments, provideElectron } from "./electron.ts";
import { distFolder, ROOT, runOrExit } from "./project.ts";
import { APP_TARGETS, buildTargets } from "./targets.ts";

const INPUTS = ["src-main", "src-renderer", "src-shared", "package-lock.json", "vite.config.ts"];

/** When a file, or anything in a folder, last changed; 0 when there is no such file. */
function lastChanged(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(0, ...readdirSync(path).map((name) => lastChanged(join(path, name))));
}

const edited = Math.max(...INPUTS.map((input) => lastChanged(join(ROOT, input))));
await buildTargets(APP_TARGETS.filter((target) => lastChanged(join(distFolder(), target)) < edited));

const { executable } = provideElectron();
provideSystemPackages(executable);
// npm runs scripts from the project's folder, but FILE is relative to where the user typed it.
runOrExit(executable, appArguments(process.argv.slice(2)), process.env.INIT_CWD);
