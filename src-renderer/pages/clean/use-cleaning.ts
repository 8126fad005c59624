import type { CleaningSummary } from "../../../src-shared/schema/cleaning.ts";
import type { Report } from "../../../src-shared/schema/report.ts";
import { useWholeRead, type WholeRead } from "../../parts/recipe/use-whole-read.ts";
import { call } from "../../state/call.ts";
import { merged } from "../../state/setup-changes.ts";
import type { Analysis } from "../../state/use-analysis.ts";

export interface Verdicts {
  before: Report;
  after: Report;
}

export interface Cleaning {
  summary: WholeRead<CleaningSummary>;
  verdicts: WholeRead<Verdicts>;
}

/** The window's report, if it judged the rows that a recipe starts from. */
function reportOnAll({ report, changed, sourceChanged, setup }: Analysis): Report | undefined {
  const isOnAll = report?.run.precision === "exact" && !setup.filters && !setup.scope;
  return isOnAll && !changed && !sourceChanged ? report : undefined;
}

/** What the recipe does, and then the verdicts on every row before and after it. One yes covers both. */
export function useCleaning(analysis: Analysis): Cleaning {
  const { setup, preview, job } = analysis;
  const subject = [preview.source.fingerprint, setup];
  const summary = useWholeRead(
    ["summary", ...subject],
    job || !setup.clean?.length ? undefined : (options) => call("clean.summary", { setup }, options),
  );
  const whole = summary.data?.setup;
  const verdicts = useWholeRead(
    ["verdicts", ...subject],
    whole &&
      (async (options) => ({
        before:
          reportOnAll(analysis) ??
          (await call("dataset.run", { setup: merged(whole, { clean: undefined }) }, options)),
        after: await call("clean.report", { setup: whole }, options),
      })),
    true,
  );
  return { summary, verdicts };
}
