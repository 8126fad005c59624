import { useState, type ReactElement } from "react";
import { listed } from "../../src-shared/wording/numbers.ts";
import { SampleForm } from "../pages/setup/sample-form/sample-form.tsx";
import { EveryRowDialog } from "../parts/every-row-dialog.tsx";
import { FailureBanner } from "../parts/failure-banner.tsx";
import { JobStatus } from "../parts/job-status.tsx";
import { useAnalysis } from "../state/use-analysis.ts";
import { ChecksContext, useChecksState } from "../state/use-checks.ts";
import { useCommands } from "../state/use-commands.ts";
import type { OpenDataset } from "../state/use-dataset.ts";
import type { Jobs } from "../state/use-jobs.ts";
import { useNotice } from "../state/use-notice.ts";
import { DiscardDialog } from "./dialogs/discard-dialog.tsx";
import { ExportDialog } from "./dialogs/export-dialog.tsx";
import { ReadPlanDialog } from "./dialogs/read-plan-dialog.tsx";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { KeptRowsStatus } from "./kept-rows-status.tsx";
import { PageBoundary } from "./page-boundary.tsx";
import { CHECKS_PAGE, SETUP_PAGE, OVERVIEW_PAGE } from "./pages.ts";
import { Rail } from "./rail.tsx";
import { NoReportYet, ReportView } from "./report-view.tsx";
import { SavedSource } from "./saved-source.tsx";
import { useSearch } from "./search/use-search.tsx";
import { useCopyCommand } from "./use-copy-command.ts";
import { useNavigation } from "./use-navigation.ts";
import { useReportCommands } from "./use-report-commands.tsx";
import { useSetupFile } from "./use-setup-file.tsx";

/** The window while a dataset is open. */
export function Workspace({ dataset, jobs }: { dataset: OpenDataset; jobs: Jobs }): ReactElement {
  const { saved, openSource } = dataset;
  const { page, reportPage, wanted, goTo, goToColumn } = useNavigation(
    saved ? OVERVIEW_PAGE : dataset.setupFile ? CHECKS_PAGE : SETUP_PAGE,
  );
  const [dialog, setDialog] = useState<"sample" | "plan" | "export" | "discard">();
  const notice = useNotice();
  const analysis = useAnalysis(dataset, jobs, {
    onReport: (typeChanges) => {
      if (page.shows === "source") goTo(reportPage.resumes ? reportPage : OVERVIEW_PAGE);
      const columns = listed(typeChanges.map(({ column }) => column));
      if (columns) notice(`Later rows changed the type of ${columns}. Setup shows how.`);
    },
    onProblems: () => {
      goTo(SETUP_PAGE);
      notice("Nothing was read. Change the marked settings first.");
    },
    onNoSource: () => goTo(SETUP_PAGE),
  });
  const setupFile = useSetupFile(analysis, jobs, dataset.setupFile?.path, () =>
    goTo(page === CHECKS_PAGE ? page : SETUP_PAGE),
  );
  const checks = useChecksState(analysis, jobs, setupFile.path ?? null);
  const { report, job, question } = analysis;
  const saveReportDialog = useReportCommands(report);
  const searchDialog = useSearch((report ?? analysis.preview).columns, goToColumn);
  useCopyCommand(report);
  const closeDialog = (): void => setDialog(undefined);

  function discard(intent: "kept" | "discarded"): void {
    analysis.discard(intent);
    closeDialog();
    notice(intent === "kept" ? "Column intent kept. Run to check it." : "Changes discarded.");
    if (report) goTo(reportPage);
  }

  function openSampleForm(): void {
    goTo(SETUP_PAGE);
    setDialog("sample");
  }

  const discards = page === SETUP_PAGE && analysis.changed && !job;
  const wayBack = report ? reportPage : SETUP_PAGE;
  useCommands({
    run:
      !job && !openSource && (page.shows === "source" ? !page.heading : !report) ? analysis.run : undefined,
    sample: openSource ? undefined : openSampleForm,
    readPlan: (job ?? openSource) ? undefined : () => setDialog("plan"),
    export: report && (() => setDialog("export")),
    discard: discards
      ? () => (analysis.intentChanged ? setDialog("discard") : discard("discarded"))
      : undefined,
    back: !discards && page !== wayBack && page !== CHECKS_PAGE ? () => goTo(wayBack) : undefined,
  });

  return (
    <div className="frame">
      <Rail current={page} hasReport={report !== undefined} />
      <div className="frame-body">
        <Header analysis={analysis} page={page}>
          {job && <JobStatus job={job} onCancel={jobs.cancel} />}
        </Header>
        <p className="visually-hidden" aria-live="polite">
          {job ? job.title : report && `Verdict: ${report.verdict.text}`}
        </p>
        <FailureBanner jobs={jobs} />
        <main className="page">
          <ChecksContext value={checks}>
            <PageBoundary key={wanted?.visit ?? page.id}>
              {page.shows === "source" && saved && openSource ? (
                <SavedSource report={saved} onOpen={openSource} />
              ) : page.shows === "source" ? (
                <page.View analysis={analysis} />
              ) : report ? (
                <ReportView
                  key={report.run.startedAt}
                  View={page.View}
                  report={report}
                  analysis={analysis}
                  wantedColumn={wanted?.column}
                />
              ) : (
                <NoReportYet analysis={analysis} />
              )}
            </PageBoundary>
          </ChecksContext>
        </main>
        <Footer hidden={page === SETUP_PAGE ? [] : ["sample", "readPlan"]}>
          <KeptRowsStatus jobs={jobs} />
        </Footer>
      </div>
      {dialog === "sample" && <SampleForm analysis={analysis} onClose={closeDialog} />}
      {dialog === "discard" && <DiscardDialog onDiscard={discard} onClose={closeDialog} />}
      {dialog === "plan" && <ReadPlanDialog setup={analysis.setup} onClose={closeDialog} />}
      {dialog === "export" && report && <ExportDialog report={report} onClose={closeDialog} />}
      {question && (
        <EveryRowDialog plan={question.plan} onConfirm={question.confirm} onClose={question.dismiss} />
      )}
      {setupFile.dialog}
      {saveReportDialog}
      {searchDialog}
    </div>
  );
}
