import { join, resolve } from "node:path";
import { app } from "electron";
import manifest from "../../package.json" with { type: "json" };
import { appFolders } from "../engine/store/app-folders.ts";
import { confineChromium, confineSession } from "./app-session.ts";
import { AppWindow } from "./app-window.ts";

/** The locations on the command line. Unpackaged, Electron's first argument is this script. */
function launchLocations(): string[] {
  return process.argv
    .filter((argument) => !argument.startsWith("-"))
    .slice(process.defaultApp ? 2 : 1)
    .map((location) => (location.includes("://") ? location : resolve(location)));
}

function start(): AppWindow {
  confineSession();
  const window = new AppWindow();
  window.open(launchLocations());
  app.once("will-quit", (event) => {
    event.preventDefault();
    void window.engine.stop().finally(() => app.exit());
  });
  // `npm run dev` asks for this after an edit to the page.
  process.on("message", () => window.reload());
  return window;
}

app.setName(manifest.productName);
app.setAboutPanelOptions({ applicationName: manifest.productName, applicationVersion: manifest.version });
app.setPath("userData", join(appFolders().data, "window"));
confineChromium();

// Electron is not ready until this module has run, so it cannot be awaited here.
const started = app.whenReady().then(start);

// macOS hands over files by this event, at launch too.
app.on("open-file", (event, path) => {
  event.preventDefault();
  void started.then((window) => window.open([path]));
});
app.on("window-all-closed", () => app.quit());
