import { join, resolve } from "node:path";
import { app } from "electron";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { appFolders } from "../engine/store/app-folders.ts";
import { onSetAside } from "../engine/store/set-aside.ts";
import { confineChromium, confineSession } from "./app-session.ts";
import { applySettings } from "./apply-settings.ts";
import { refuseStrangers } from "./ipc-guard.ts";
import { OpenWindows } from "./open-windows.ts";

const handedOverSchema = z.object({ locations: z.array(z.string()) });

/** The locations on the command line. Unpackaged, Electron's first argument is this script. */
function launchLocations(): string[] {
  return process.argv
    .filter((argument) => !argument.startsWith("-"))
    .slice(process.defaultApp ? 2 : 1)
    .map((location) => (location.includes("://") ? location : resolve(location)));
}

async function start(): Promise<OpenWindows> {
  confineSession();
  refuseStrangers();
  // Before any window, so that none is first painted in the other theme.
  const problems: string[] = [];
  const hold = (message: string): void => void problems.push(message);
  onSetAside(hold);
  await applySettings(hold);
  const windows = new OpenWindows();
  windows.create(launchLocations());
  const tell = (message: string): void => windows.front().send({ type: "store-problem", message });
  problems.forEach(tell);
  onSetAside(tell);
  app.once("will-quit", (event) => {
    event.preventDefault();
    void windows.enginesStopped().finally(() => app.exit());
  });
  app.on("activate", () => windows.front());
  // `npm run dev` asks for this after an edit to the page.
  process.on("message", () => windows.reload());
  return windows;
}

function serve(): void {
  // Electron is not ready until this module has run, so it cannot be awaited here.
  const started = app.whenReady().then(start);
  const show = (locations: string[]): void => void started.then((windows) => windows.show(locations));

  // macOS hands over files by this event, at launch too.
  app.on("open-file", (event, path) => {
    event.preventDefault();
    show([path]);
  });
  app.on("second-instance", (_event, _arguments, _folder, handedOver) =>
    show(handedOverSchema.safeParse(handedOver).data?.locations ?? []),
  );
  app.on("window-all-closed", () => {
    if (process.platform !== "darwin") app.quit();
  });
}

app.setName(manifest.productName);
app.setAboutPanelOptions({ applicationName: manifest.productName, applicationVersion: manifest.version });
app.setPath("userData", join(appFolders().data, "window"));
confineChromium();

// The locations go as data, since Chromium reorders a second command line and adds to it.
if (app.requestSingleInstanceLock({ locations: launchLocations() })) serve();
else app.quit();
