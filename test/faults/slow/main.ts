// npm run faults -- [soak | window | limits [WORD]]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tryLimits } from "./limits.ts";
import { soakWindow } from "./soak-window.ts";
import { soak } from "./soak.ts";

const [only, word] = process.argv.slice(2);
const wants = (part: string): boolean => part === (only ?? part);
const folder = mkdtempSync(join(tmpdir(), "assay-faults-"));
process.env.ASSAY_HOME = join(folder, "home");
try {
  if (wants("soak")) await soak(folder);
  if (wants("window")) await soakWindow(folder);
  if (wants("limits") && !tryLimits(folder, word)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
