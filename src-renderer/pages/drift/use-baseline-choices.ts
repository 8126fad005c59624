import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import type { Progress } from "../../../src-shared/progress.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { filterSettings } from "../../../src-shared/segments/time-filters.ts";
import { call } from "../../state/call.ts";
import { useWindow } from "../../state/use-window.ts";

type Kind = "report" | "files" | "folder";

export interface BaselineChoices {
  choose: (kind: Kind) => void;
  /** Set while a dataset is being read. */
  reading: { progress: Progress | undefined; cancel: () => void } | undefined;
  failure: string | undefined;
}

/** Takes a baseline from disk. Another dataset is sampled, filtered and read as the current report was. */
export function useBaselineChoices({ setup }: Report, onChosen: () => void): BaselineChoices {
  const [, dispatch] = useWindow();
  const abort = useRef<AbortController>(undefined);
  const [reading, setReading] = useState<BaselineChoices["reading"]>();
  useEffect(() => () => abort.current?.abort(), []);

  async function profile(locations: string[]): Promise<Report | undefined> {
    const controller = (abort.current = new AbortController());
    const { signal } = controller;
    const show = (progress?: Progress): void => setReading({ progress, cancel: () => controller.abort() });
    const { read, sample, timeZone, scope: { columns, unfiltered } = {} } = setup;
    const alike = { read, sample, timeZone, scope: { columns, unfiltered }, ...filterSettings(setup) };
    show();
    try {
      return await call("report.profile", { locations, setup: alike }, { signal, onProgress: show });
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      setReading(undefined);
    }
  }

  const { mutate, error } = useMutation({
    networkMode: "always",
    async mutationFn(kind: Kind) {
      const locations = (await call("dialog.open", { kind })) ?? [];
      const [path] = locations;
      if (path === undefined) return;
      const isReport = kind === "report" || (await call("path.isReport", { locations }));
      const report = await (isReport ? call("report.load", { path }) : profile(locations));
      if (report === undefined) return;
      dispatch({ type: "baseline-chosen", report });
      onChosen();
    },
  });
  return { choose: mutate, reading, failure: error?.message };
}
