import { toErrorData } from "../../src-shared/assay-error.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import { whyNoSource } from "../../src-shared/wording/saved-report.ts";
import { call } from "../state/call.ts";
import { useCommands } from "../state/use-commands.ts";
import { useNotice } from "../state/use-notice.ts";

/** Declares Copy as Command, for the report's own setup and not the one being edited. */
export function useCopyCommand(report: Report | undefined): void {
  const notice = useNotice();

  async function copy({ source, setup }: Report): Promise<void> {
    try {
      const { line, setupFile } = await call("setup.command", { locations: source.locations, setup });
      await call("clipboard.write", { text: line });
      notice(setupFile === null ? "Copied the command" : `Copied the command. Its setup is in ${setupFile}`);
    } catch (error) {
      notice(toErrorData(error).message);
    }
  }

  useCommands({
    copyCommand: report && whyNoSource(report) === undefined ? () => void copy(report) : undefined,
  });
}
