import { useQueryClient } from "@tanstack/react-query";
import type { Report } from "../../src-shared/schema/report.ts";
import { whyNoSource } from "../../src-shared/wording/saved-report.ts";
import { call, type CallOptions } from "./call.ts";
import { useNotice, useWorkspace } from "./use-window.ts";

export interface SavedSource {
  /** Of the data that the report measured. */
  fingerprint: string;
  locateLabel: string;
  /** Opens the source where the report says that it is. */
  open: (options: CallOptions) => Promise<void>;
  /** Asks the user where it is now, and opens that. */
  locate: (options: CallOptions) => Promise<void>;
}

function isOfFolder({ source: { locations, files } }: Report): boolean {
  return locations.length === 1 && !(files.length === 1 && locations.join("").endsWith(files[0]?.name ?? ""));
}

/** The ways back to the data of the saved report that is open, if it has any. */
export function useSavedSource(): SavedSource | undefined {
  const [{ dataset }, dispatch] = useWorkspace();
  const queries = useQueryClient();
  const notice = useNotice();
  const report = dataset.saved;
  if (!report || whyNoSource(report) !== undefined) return undefined;
  const kind = isOfFolder(report) ? "folder" : "files";

  const open = async (options: CallOptions, locations?: string[]): Promise<void> => {
    const { preview, isSame } = await call("report.openSource", { report, locations }, options);
    queries.removeQueries({ queryKey: ["preview"] });
    dispatch({ type: "source-opened", preview, isSame });
    const { name } = preview.source;
    if (!isSame) notice(`${name} differs from the data in this report. Run to check it as it is now.`);
    else if (locations) notice(`${name} matches this report. Save the report to keep its new location.`);
  };
  return {
    fingerprint: report.source.fingerprint,
    locateLabel: kind === "folder" ? "Locate the folder…" : "Locate the file…",
    open: (options) => open(options),
    async locate(options) {
      const locations = await call("dialog.open", { kind });
      if (locations) await open(options, locations);
    },
  };
}
