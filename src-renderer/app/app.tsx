import { useState, type ReactElement } from "react";
import { OpenLocationDialog } from "../pages/welcome/open-location-dialog.tsx";
import type { Report } from "../../src-shared/schema/report.ts";
import { WelcomePage } from "../pages/welcome/welcome-page.tsx";
import { call } from "./call.ts";
import { KeysSheet } from "./dialogs/keys-sheet.tsx";
import { DropTarget } from "./frame/drop-target.tsx";
import { FailureBanner } from "./frame/failure-banner.tsx";
import { Footer } from "./frame/footer.tsx";
import { JobStatus } from "./frame/job-status.tsx";
import { useSearch } from "./search/use-search.tsx";
import { SettingsDialog } from "./settings/settings-dialog.tsx";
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
  const [showsSettings, setShowsSettings] = useState(false);
  const searchDialog = useSearch();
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
    newWindow: () => void call("window.new", { locations: [] }),
    openInNewWindow: opener.chooseForNewWindow,
    settings: () => setShowsSettings(true),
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
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
      {searchDialog}
      {showsKeys && <KeysSheet onClose={() => setShowsKeys(false)} />}
    </BaselineContext>
  );
}
