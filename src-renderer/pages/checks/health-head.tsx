import type { ReactElement } from "react";
import { HEALTH_TITLES, stateCounts } from "../../../src-shared/checks/wording.ts";
import { inAppWords } from "../../../src-shared/wording/in-app-words.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { HEALTH_STANDINGS } from "../../parts/rules/state-mark.tsx";
import { auditWords, runTime, type CheckEntry, type ShownRun } from "../../state/shown-runs.ts";
import type { Analysis } from "../../state/use-analysis.ts";
import { Chip } from "../../ui/chip.tsx";
import { CommandButton } from "../../ui/command-button.tsx";
import { SeverityMark } from "../../ui/severity-mark.tsx";
import { everyRowWords } from "../../parts/reading-words.ts";
import "../../parts/layout/verdict.css";

interface HealthHeadProps {
  analysis: Analysis;
  entries: readonly CheckEntry[];
  last: ShownRun | undefined;
}

/** The last run's health, whether it still speaks for today, and what the next run will read. */
export function HealthHead({ analysis, entries, last }: HealthHeadProps): ReactElement {
  const { preview, previewPending, setup } = analysis;
  const standing = last ? HEALTH_STANDINGS[last.health] : "unchecked";
  const checksChanged =
    last && (entries.length !== last.results.length || entries.some(({ current }) => !current));
  const sourceChanged =
    last && !last.audit && !previewPending && last.source.fingerprint !== preview.source.fingerprint;
  const ignored =
    (setup.filters ?? setup.scope) ? " Filters, and the rows and columns chosen in Setup, do not apply." : "";

  return (
    <header className="verdict health" data-standing={standing}>
      <div className="verdict-line">
        <SeverityMark severity={standing} />
        <h1 aria-live="polite">
          <span>{last ? HEALTH_TITLES[last.health] : "Not run yet"}</span>
          {" · "}
          <span>{last ? stateCounts(last) : counted(entries.length, "check")}</span>
        </h1>
        <CommandButton command="exportChecks">Export</CommandButton>
        <CommandButton command="publish" />
        <CommandButton command="runChecks" variant="primary" showsKey>
          {last ? "Run again" : "Run checks"}
        </CommandButton>
      </div>
      <section className="coverage" aria-label="Reading">
        {last && (
          <p className="health-run">
            {[
              `Last run ${runTime(last)}`,
              last.source.name,
              last.rows !== null && counted(last.rows, "row"),
              auditWords(last),
            ]
              .filter(Boolean)
              .join(" · ")}
            {checksChanged && <Chip>Checks changed since</Chip>}
            {sourceChanged && <Chip>Source changed since</Chip>}
          </p>
        )}
        <p>
          A run reads {everyRowWords(preview.source, setup.tables)}, never a sample.{ignored}
        </p>
        {last?.report?.limits.map(({ subject, reason }, index) => (
          <p key={index}>
            <strong>{subject}:</strong> {inAppWords(reason)}
          </p>
        ))}
      </section>
    </header>
  );
}
