// npm run package -- [--dir] [ELECTRON-BUILDER ARGUMENT...]
import { provideElectron } from "./electron.ts";
import { runTool } from "./project.ts";
import { APP_TARGETS, buildTargets } from "./targets.ts";

// electron-builder.yml takes its files from dist/.
delete process.env.ASSAY_DIST;
await buildTargets(APP_TARGETS);

const electron = provideElectron();
// electron-builder fetches the official release itself, for whichever platform it is asked to build.
const runtime =
  electron.from === "conda-forge"
    ? [`--config.electronDist=${electron.folder}`, `--config.electronVersion=${electron.version}`]
    : [];
runTool("electron-builder", "electron-builder", [...runtime, ...process.argv.slice(2)]);
