import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join, sep } from "node:path";
import { build, mergeConfig, type InlineConfig } from "vite";
import { writeExamples } from "../src-main/engine/examples/write-examples.ts";
import { BUNDLES } from "../vite.config.ts";
import { distFolder, ROOT } from "./project.ts";

export type Bundle = keyof typeof BUNDLES;
export type Target = Bundle | "examples";

export const APP_BUNDLES: Bundle[] = ["shell", "preload", "engine", "renderer"];
export const APP_TARGETS: Target[] = [...APP_BUNDLES, "examples"];
export const ALL_TARGETS: Target[] = ["cli", "library", ...APP_TARGETS];

export function bundleConfig(bundle: Bundle): InlineConfig {
  const common: InlineConfig = {
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: {
      outDir: join(distFolder(), bundle),
      emptyOutDir: true,
      reportCompressedSize: false,
      license: { fileName: "LICENSES.md" },
    },
  };
  return mergeConfig(common, BUNDLES[bundle]);
}

/** Builds every target that can be built, so that one run shows every error, and then exits if any failed. */
export async function buildTargets(targets: readonly Target[]): Promise<void> {
  prepareFolder();
  const failed: Target[] = [];
  for (const target of targets) {
    await buildTarget(target).catch((error: unknown) => {
      console.error(error instanceof Error ? error.message : error);
      failed.push(target);
    });
  }
  if (failed.length === 0) return;
  console.error(`Could not build: ${failed.join(", ")}`);
  process.exit(1);
}

async function buildTarget(target: Target): Promise<void> {
  const folder = join(distFolder(), target);
  if (target === "examples")
    return writeExamples(folder, join(ROOT, "node_modules", "vega-datasets", "data"));
  await build(bundleConfig(target));
  if (target === "cli") chmodSync(join(folder, "assay.mjs"), 0o755);
  if (target === "library") {
    const { writeDeclarations } = await import("./declarations.ts");
    writeDeclarations(join(ROOT, "src-main", "library", "index.ts"), join(folder, "types"));
  }
}

/** A build outside the checkout still has to find DuckDB's native module. */
function prepareFolder(): void {
  const modules = join(distFolder(), "node_modules");
  mkdirSync(distFolder(), { recursive: true });
  if (distFolder().startsWith(ROOT + sep) || existsSync(modules)) return;
  symlinkSync(join(ROOT, "node_modules"), modules, "junction");
}
