import { writeFile } from "node:fs/promises";
import type { DesktopResults } from "../../src-shared/ipc/desktop-contract.ts";
import { changeSettings, loadSettings } from "../engine/store/settings.ts";
import { writeFileWith, type Target } from "../engine/store/write-file.ts";
import type { AppWindow } from "./app-window.ts";
import { applySettings } from "./apply-settings.ts";
import { askToAllowMetadata } from "./dialogs.ts";
import { done, type EngineMethod, type Handlers } from "./handlers.ts";
import { printPdf } from "./print-pdf.ts";

export function desktopHandlers(own: AppWindow): Handlers<Exclude<keyof DesktopResults, EngineMethod>> {
  const tell = (message: string): void => own.send({ type: "store-problem", message });

  function save({ path, replace }: Target, make: () => Uint8Array | Promise<Uint8Array>): Promise<null> {
    return own.paths.saveTo(path, (full) => {
      const target = { path: full, replace, sources: own.engine.source?.paths };
      return done(writeFileWith(target, async (temporary) => writeFile(temporary, await make())));
    });
  }

  return {
    "window.new"({ locations }) {
      own.paths.requireChosen(locations);
      own.host.newWindow(locations);
      return null;
    },
    "window.unsaved"({ unsaved }) {
      own.setUnsaved(unsaved);
      return null;
    },
    "settings.get": loadSettings,
    async "settings.change"(change) {
      // The page alone cannot widen where credentials come from.
      const widens = change.instanceMetadata && !(await loadSettings()).instanceMetadata;
      const refused = widens && !askToAllowMetadata(own.window);
      await changeSettings(refused ? { ...change, instanceMetadata: false } : change);
      return done(applySettings(tell));
    },
    "image.save": ({ bytes, ...target }) => save(target, () => bytes),
    "pdf.save": ({ html, ...target }) => save(target, () => printPdf(html)),
  };
}
