import { toErrorData } from "../../src-shared/assay-error.ts";
import { call } from "../state/call.ts";
import { useNotice } from "../state/use-window.ts";

/** Gives the function that puts text on the clipboard and says what was copied, or why not. */
export function useCopy(): (text: string | Promise<string>, what: string) => void {
  const notify = useNotice();
  return (pending, what) => {
    Promise.resolve(pending)
      .then((text) => call("clipboard.write", { text }))
      .then(
        () => notify(`Copied the ${what}`),
        (error: unknown) => notify(toErrorData(error).message),
      );
  };
}
