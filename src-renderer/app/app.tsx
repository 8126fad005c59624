import { useState, type ReactElement } from "react";
import { OpenLocationDialog } from "../pages/welcome/open-location-dialog.tsx";
import { WelcomePage } from "../pages/welcome/welcome-page.tsx";
import { KeysSheet } from "./dialogs/keys-sheet.tsx";
import { DropTarget } from "./frame/drop-target.tsx";
import { FailureBanner } from "./frame/failure-banner.tsx";
import { Footer } from "./frame/footer.tsx";
import { JobStatus } from "./frame/job-status.tsx";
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
  useCommands({
    open: () => opener.choose("files"),
    openFolder: () => opener.choose("folder"),
    openLocation: () => setAsksLocation(true),
    keys: () => setShowsKeys(true),
  });

  return (
    <>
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
    </>
  );
}
