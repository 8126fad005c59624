import { readFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeTextFile } from "../../src-main/engine/store/write-file.ts";
import { folderWith } from "../store/folder-with.ts";

vi.mock("node:fs/promises", { spy: true });

test("on Windows, a write waits for another program to let go of the file", async () => {
  const path = join(folderWith({ "a.txt": "old" }), "a.txt");
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const held = Object.assign(new Error("Held"), { code: "EPERM", syscall: "rename" });
  vi.mocked(rename).mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  await writeTextFile({ path, replace: true }, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
});
