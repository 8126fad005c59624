import { join } from "node:path";
import type { BrowserWindow } from "electron";
import { expect, it, vi } from "vitest";
import { askToOpen } from "../../src-main/shell/dialogs.ts";

const showOpenDialog = vi.hoisted(() =>
  vi.fn<(window: unknown, options: { defaultPath?: string }) => unknown>(),
);
vi.mock("electron", () => ({ app: { getPath: (name: string) => name }, dialog: { showOpenDialog } }));

it("starts in Documents, and then where a file was last chosen", async () => {
  for (const filePaths of [[join("feeds", "a.csv")], [], []]) {
    showOpenDialog.mockResolvedValueOnce({ canceled: filePaths.length === 0, filePaths });
    await askToOpen({} as BrowserWindow, "files");
  }
  const folders = showOpenDialog.mock.calls.map(([, { defaultPath }]) => defaultPath);
  expect(folders).toEqual(["documents", "feeds", "feeds"]);
});
