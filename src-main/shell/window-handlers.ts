import { clipboard, type BrowserWindow } from "electron";
import type { Method } from "../../src-shared/ipc/contract.ts";
import { listExamples, locateExample } from "../engine/examples/examples.ts";
import { offerOfflineExamples } from "../engine/examples/online-examples.ts";
import { addRecent, listRecents } from "../engine/store/recents.ts";
import type { AppMenu } from "./app-menu.ts";
import { BUILT } from "./built-files.ts";
import {
  checksWindowHandlers,
  chooseTables,
  requireTables,
  requireTablesForRows,
} from "./checks-window-handlers.ts";
import { askToOpen, askToSave } from "./dialogs.ts";
import type { EngineSupervisor } from "./engine-supervisor.ts";
import { done, type Handlers } from "./handlers.ts";
import { reportsHandlers } from "./reports-handlers.ts";
import { remoteHandlers } from "./remote-handlers.ts";
import type { UserPaths } from "./user-paths.ts";

interface Shell {
  window: BrowserWindow;
  engine: EngineSupervisor;
  menu: AppMenu;
  paths: UserPaths;
  onReady: () => void;
}

/** What each method of the contract does. A path goes through `paths` before it reaches the engine. */
export function windowHandlers({ window, engine, menu, paths, onReady }: Shell): Handlers<Method> {
  async function remember(name: string, locations: string[]): Promise<void> {
    // A settings folder that cannot be written must not stop a table from opening.
    await addRecent(name, locations).catch(console.error);
    menu.showRecents(await listRecents());
    window.setTitle(`${name} – Assay`);
  }

  return {
    async "dataset.open"(params, job) {
      paths.requireChosen(params.locations);
      const preview = await engine.call("dataset.open", params, job).catch((error: unknown) => {
        throw offerOfflineExamples(error, params.locations);
      });
      await remember(preview.source.name, params.locations);
      return preview;
    },
    "dataset.preview": (params, job) => engine.call("dataset.preview", params, job),
    "dataset.plan": (params, job) => engine.call("dataset.plan", params, job),
    "dataset.run": (params, job) => engine.call("dataset.run", params, job),
    "dataset.timeFormats": (params, job) => engine.call("dataset.timeFormats", params, job),
    "dataset.linkage": (params, job) => engine.call("dataset.linkage", params, job),
    "dataset.planEveryRow": (params, job) => engine.call("dataset.planEveryRow", params, job),
    "dataset.kept": (params, job) => engine.call("dataset.kept", params, job),
    "dataset.release": (params, job) => engine.call("dataset.release", params, job),
    "rows.open": (params, job) => engine.call("rows.open", requireTablesForRows(paths, params), job),
    "rows.page": (params, job) => engine.call("rows.page", params, job),
    "rows.close": (params, job) => engine.call("rows.close", params, job),
    "rows.sql": (params, job) => engine.call("rows.sql", params, job),

    "rows.export": (params, job) =>
      paths.saveTo(params.path, (path) =>
        engine.call(
          "rows.export",
          { ...params, request: requireTablesForRows(paths, params.request), path },
          job,
        ),
      ),
    "report.export": (params, job) =>
      paths.saveTo(params.path, (path) => engine.call("report.export", { ...params, path }, job)),
    "report.exportChecks": (params, job) =>
      paths.saveTo(params.path, (path) => engine.call("report.exportChecks", { ...params, path }, job)),
    "report.exportLinkage": (params, job) =>
      paths.saveTo(params.path, (path) => engine.call("report.exportLinkage", { ...params, path }, job)),
    ...reportsHandlers(engine, paths, remember),
    ...checksWindowHandlers(engine, paths),
    "setup.load": async ({ path }, job) =>
      chooseTables(paths, await engine.call("setup.load", { path: paths.requireSetup(path) }, job)),
    "setup.save": (params, job) =>
      paths.saveTo(params.path, async (path) => {
        const from = params.from === undefined ? undefined : paths.requireSetup(params.from);
        await engine.call("setup.save", { ...requireTables(paths, params), path, from }, job);
        paths.rememberSetup(params.path, path);
        return null;
      }),

    async "recents.list"() {
      const recents = await listRecents();
      paths.choose(recents.flatMap((recent) => recent.locations));
      return recents;
    },
    ...remoteHandlers(paths),
    "examples.list": listExamples,
    "examples.locate": ({ id }) => paths.choose(locateExample(id, BUILT.examples)),
    async "dialog.open"({ kind }) {
      const locations = await askToOpen(window, kind);
      return locations && paths.choose(locations);
    },
    "dialog.save": ({ suggested }) => askToSave(window, paths.resolveTyped(suggested.trim() || ".")),
    "path.suggest": ({ name }) => paths.suggest(name),
    "clipboard.write": ({ text }) => done(clipboard.writeText(text)),
    "menu.enable"({ commands }) {
      menu.enable(commands);
      return null;
    },
    "window.ready"() {
      onReady();
      return null;
    },
  };
}
