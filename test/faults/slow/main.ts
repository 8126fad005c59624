// npm run faults -- [soak | limits [WORD]]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tryLimits } from "./limits.ts";
import { soak } from "./soak.ts";

const [only, word] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "assay-faults-"));
process.env.ASSAY_HOME = join(folder, "home");
try {
  if (only !== "limits") await soak(folder);
  if (only !== "soak" && !tryLimits(folder, word)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
