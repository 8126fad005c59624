import { renderResult } from "../../../src-shared/export/render-result.ts";
import type { Progress } from "../../../src-shared/progress.ts";
import type { Linkage } from "../../../src-shared/schema/linkage.ts";
import { writeTextFile } from "../../engine/store/write-file.ts";
import { done, type Handlers } from "../handlers.ts";
import type { CurrentDataset } from "./current-dataset.ts";

export function linkageHandlers(
  current: CurrentDataset,
): Handlers<"dataset.linkage" | "report.exportLinkage"> {
  return {
    async "dataset.linkage"({ setup, ...options }, job) {
      let progress: Progress | undefined;
      const onProgress = (latest: Progress): void => job.onProgress?.((progress = latest));
      const onStep = (soFar: Linkage): void => {
        if (progress) job.onProgress?.({ ...progress, soFar });
      };
      return (await current.get(job)).linkage(setup, { ...options, onStep }, { ...job, onProgress });
    },
    "report.exportLinkage": ({ linkage, format, ...to }) =>
      done(writeTextFile({ ...to, sources: current.source?.paths ?? [] }, renderResult(linkage, format))),
  };
}
