import { nativeTheme } from "electron";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { loadSettings } from "../engine/store/settings.ts";

/** Puts the saved theme into effect in every window. The engine reads its own settings on opening a dataset. */
export async function applySettings(onProblem: (message: string) => void): Promise<void> {
  try {
    nativeTheme.themeSource = (await loadSettings()).theme;
  } catch (error) {
    onProblem(toErrorData(error).message);
  }
}
