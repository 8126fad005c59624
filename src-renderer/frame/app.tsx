import { useState, type ReactElement } from "react";
import type { Report } from "../../src-shared/schema/report.ts";
import { OpenLocationDialog } from "../pages/welcome/open-location-dialog.tsx";
import { WelcomePage } from "../pages/welcome/welcome-page.tsx";
import { FailureBanner } from "../parts/failure-banner.tsx";
import { JobStatus } from "../parts/job-status.tsx";
import { call } from "../state/call.ts";
import { BaselineContext } from "../state/use-baseline.ts";
import { useCommands } from "../state/use-commands.ts";
import { useDataset } from "../state/use-dataset.ts";
import { useJobs } from "../state/use-jobs.ts";
import { KeysSheet } from "./dialogs/keys-sheet.tsx";
import { DropTarget } from "./drop-target.tsx";
import { Footer } from "./footer.tsx";
import { useSearch } from "./search/use-search.tsx";
import { SettingsDialog } from "./settings/settings-dialog.tsx";
import { Workspace } from "./workspace.tsx";
import "./frame.css";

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
