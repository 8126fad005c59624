import { TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Failure } from "../state/reduce-jobs.ts";
import { useCommands } from "../state/use-commands.ts";
import type { Jobs } from "../state/use-jobs.ts";
import { Button } from "../ui/button.tsx";
import "./jobs.css";

function Banner({ failure, onDismiss }: { failure: Failure; onDismiss: () => void }): ReactElement {
  useCommands({ back: onDismiss });
  return (
    <div className="failure" role="alert">
      <TriangleAlert size={16} />
      <div>
        <strong>{failure.title}</strong>
        <p>{failure.message}</p>
      </div>
      <Button onClick={onDismiss}>Dismiss</Button>
    </div>
  );
}

/** Sits above the page, so that what was on screen stays. */
export function FailureBanner({ jobs }: { jobs: Jobs }): ReactElement | undefined {
  return jobs.failure && <Banner failure={jobs.failure} onDismiss={jobs.dismiss} />;
}
