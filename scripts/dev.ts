// npm run dev -- [FILE...]
import { spawn, type ChildProcess } from "node:child_process";
import { build, mergeConfig, type InlineConfig, type Plugin } from "vite";
import { provideSystemPackages } from "./display.ts";
import { appArguments, provideElectron } from "./electron.ts";
import { APP_BUNDLES, buildTargets, bundleConfig, type Bundle } from "./targets.ts";

const { executable } = provideElectron();
provideSystemPackages(executable);

const building = new Set(APP_BUNDLES);
let needsRestart = true;
let app: ChildProcess | undefined;

function restart(): void {
  app?.removeAllListeners("exit").kill();
  app = spawn(executable, appArguments(process.argv.slice(2)), {
    cwd: process.env.INIT_CWD,
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  app.once("exit", (status) => process.exit(status ?? 1));
}

/** An edit to the page reloads it, and any other restarts the app, once every bundle is whole. */
function followEdits(bundle: Bundle): Plugin {
  return {
    name: "follow-edits",
    buildStart() {
      building.add(bundle);
      needsRestart ||= bundle !== "renderer";
    },
    writeBundle() {
      building.delete(bundle);
      if (building.size > 0) return;
      console.error(needsRestart ? "Starting the app" : "Reloading the page");
      if (needsRestart) restart();
      else app?.send("reload");
      needsRestart = false;
    },
  };
}

process.once("exit", () => app?.kill());
await buildTargets(["examples"]);
for (const bundle of APP_BUNDLES) {
  const watching: InlineConfig = {
    plugins: [followEdits(bundle)],
    build: { watch: {}, minify: false, sourcemap: true },
  };
  await build(mergeConfig(bundleConfig(bundle), watching));
}
