import { renderAs } from "../../../src-shared/export/export-formats.ts";
import { linkageDocument } from "../../../src-shared/export/linkage/linkage-document.ts";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import { writeTextFile } from "../../engine/store/write-file.ts";
import { done, type Handlers } from "../handlers.ts";
import type { CurrentDataset } from "./current-dataset.ts";

export function linkageHandlers(
  current: CurrentDataset,
): Handlers<"dataset.linkage" | "report.exportLinkage"> {
  return {
    async "dataset.linkage"({ setup, ...options }, job) {
      const onStep = (soFar: Linkage): void => {
        const fraction = soFar.rows / soFar.run.evaluatedRows;
        job.onProgress?.({
          stage: "Counting values",
          readsSource: false,
          fraction,
          rowsSeen: soFar.rows,
          soFar,
        });
      };
      return (await current.get(job)).linkage(setup, { ...options, onStep }, job);
    },
    "report.exportLinkage": ({ linkage, format, ...to }) =>
      done(
        writeTextFile(
          { ...to, sources: current.source?.paths ?? [] },
          renderAs(format, linkage, () => linkageDocument(linkage)),
        ),
      ),
  };
}
