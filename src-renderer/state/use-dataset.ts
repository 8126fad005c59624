import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import type { Example, ShellEvent } from "../../src-shared/ipc/contract.ts";
import type { Preview } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { namesSavedReport } from "../../src-shared/wording/saved-report.ts";
import { call, type CallOptions } from "./call.ts";
import { startingSetup } from "./setup-changes.ts";
import type { Jobs } from "./use-jobs.ts";

export interface OpenDataset {
  /** Differs for each opening, even of the same file. */
  id: string;
  preview: Preview;
  /** The default setup, or a saved report's. */
  starting: Setup;
  /** The setup that was opened with the data. */
  setupFile?: { path: string; setup: Setup };
  /** The report that was opened, in place of data. */
  saved?: Report;
  /** While the source of a saved report is not open, this opens it. */
  openSource?: () => void;
}

export interface Opener {
  open: (locations: string[]) => void;
  openWithSetup: (locations: string[], setupPath: string) => void;
  openExample: (example: Example) => void;
  openAddress: (address: string) => void;
  chooseForNewWindow: () => void;
  choose: (kind: "files" | "folder" | "report") => void;
}

const NOT_OPENED = "Could not open the data";
const STORE_PROBLEM = "Could not read a file of Assay’s own";

/** What a saved report tells of its source, with no rows. */
function outlineOf({ source, columns }: Report): Preview {
  const outlined = columns.map(({ name, type, category, read }) => ({
    name,
    type,
    category,
    read,
    provisional: false,
  }));
  return { source, columns: outlined, rows: [], totalRows: null, hasFooters: false };
}

/** The window's dataset, and the ways to open another. */
export function useDataset(jobs: Jobs): { dataset: OpenDataset | undefined; opener: Opener } {
  const [dataset, setDataset] = useState<OpenDataset>();
  const queries = useQueryClient();

  function openLocated(
    title: string,
    locate: (options: CallOptions) => Promise<string[]>,
    path?: string,
  ): void {
    jobs.start({ title, failed: NOT_OPENED }, async (options) => {
      const setupFile = path === undefined ? undefined : { path, setup: await call("setup.load", { path }) };
      const starting = startingSetup(await call("settings.get", undefined));
      const preview = await call("dataset.open", { locations: await locate(options) }, options);
      // Applied even after a late cancel, because the engine now holds this dataset.
      queries.removeQueries();
      setDataset({ id: crypto.randomUUID(), preview, starting, setupFile });
    });
  }

  function openReport(path: string): void {
    jobs.start({ title: "Opening", failed: "Could not open the report" }, async (options) => {
      const saved = await call("report.open", { path }, options);
      queries.removeQueries();
      const id = crypto.randomUUID();
      setDataset({
        id,
        preview: outlineOf(saved),
        starting: saved.setup,
        saved,
        openSource: () => openSource(id, saved),
      });
    });
  }

  function openSource(id: string, saved: Report): void {
    jobs.start({ title: "Opening the source", failed: "Could not open the source" }, async (options) => {
      const preview = await call("report.openSource", undefined, options);
      queries.removeQueries({ queryKey: ["preview"] });
      setDataset({ id, preview, starting: saved.setup, saved });
    });
  }

  function showFailure(error: unknown): void {
    jobs.setFailure({ title: NOT_OPENED, message: toErrorData(error).message });
  }

  const opener: Opener = {
    open: (locations) =>
      namesSavedReport(locations)
        ? openReport(locations.join(""))
        : openLocated("Opening", () => Promise.resolve(locations)),
    openWithSetup: (locations, path) => openLocated("Opening", () => Promise.resolve(locations), path),
    openAddress: (address) =>
      openLocated("Opening", (options) => call("address.choose", { address }, options)),
    openExample: ({ id, title }) =>
      openLocated(`Opening ${title}`, (options) => call("examples.locate", { id }, options)),
    chooseForNewWindow: () =>
      void call("dialog.open", { kind: "files" })
        .then((locations) => locations && call("window.new", { locations }))
        .catch(showFailure),
    choose: (kind) =>
      void call("dialog.open", { kind }).then(
        (locations) =>
          locations && (kind === "report" ? openReport(locations.join("")) : opener.open(locations)),
        showFailure,
      ),
  };

  const onShellEvent = useEffectEvent((event: ShellEvent) => {
    if (event.type === "open") opener.open(event.locations);
    if (event.type === "store-problem")
      jobs.setFailure((shown) => ({
        title: STORE_PROBLEM,
        // Several files may be found damaged at once.
        message: shown?.title === STORE_PROBLEM ? `${shown.message} ${event.message}` : event.message,
      }));
    if (event.type === "engine-stopped")
      jobs.setFailure({ title: "The engine stopped", message: event.message });
  });
  useEffect(() => {
    const stopListening = window.assay.onEvent((event) => onShellEvent(event));
    void call("window.ready", undefined);
    return stopListening;
  }, []);

  return { dataset, opener };
}
