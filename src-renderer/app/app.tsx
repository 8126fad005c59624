import { useState, type ReactElement } from "react";
import { OpenLocationDialog } from "../pages/welcome/open-location-dialog.tsx";
import type { Report } from "../../src-shared/schema/report.ts";
import { WelcomePage } from "../pages/welcome/welcome-page.tsx";
import { KeysSheet } from "./dialogs/keys-sheet.tsx";
import { DropTarget } from "./frame/drop-target.tsx";
import { FailureBanner } from "./frame/failure-banner.tsx";
import { Footer } from "./frame/footer.tsx";
import { JobStatus } from "./frame/job-status.tsx";
import { BaselineContext } from "./use-baseline.ts";
import { useCommands } from "./use-commands.ts";
import { useDataset } from "./use-dataset.ts";
import { useJobs } from "./use-jobs.ts";
import { Workspace } from "./workspace.tsx";
import "./frame/frame.css";
import "./frame/messages.css";

export function App(): ReactElement {
  const jobs = useJobs();
  const { dataset, opener } = useDataset(jobs);
  const [asksLocation, setAsksLocation] = useState(false);
  const [showsKeys, setShowsKeys] = useState(false);
  const [baseline, setBaseline] = useState<{ report: Report | undefined; id: number }>({
    report: undefined,
    id: 0,
  });
  const set = (report: Report): void => setBaseline(({ id }) => ({ report, id: id + 1 }));
  useCommands({
    open: () => opener.choose("files"),
    openFolder: () => opener.choose("folder"),
    openLocation: () => setAsksLocation(true),
    openReport: () => opener.choose("report"),
    keys: () => setShowsKeys(true),
  });

  return (
    <BaselineContext value={{ ...baseline, set }}>
      {dataset ? (
        <Workspace key={dataset.id} dataset={dataset} jobs={jobs} />
      ) : (
        <div className="frame-body">
          <FailureBanner jobs={jobs} />
          <main className="page">
            <WelcomePage opener={opener} />
          </main>
          <Footer>{jobs.current && <JobStatus job={jobs.current} onCancel={jobs.cancel} />}</Footer>
        </div>
      )}
      <DropTarget />
      {asksLocation && (
        <OpenLocationDialog onOpen={opener.openAddress} onClose={() => setAsksLocation(false)} />
      )}
      {showsKeys && <KeysSheet onClose={() => setShowsKeys(false)} />}
    </BaselineContext>
  );
}
