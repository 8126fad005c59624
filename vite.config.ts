import { join } from "node:path";
import react from "@vitejs/plugin-react";
import type { InlineConfig, Plugin } from "vite";
import { ROOT } from "./scripts/project.ts";

/** Everything is bundled, for a fast start, but for what is native. */
const EXTERNAL = ["electron", "@duckdb/node-bindings", "lz4-napi"];

/** ExcelJS's zip library calls `new Buffer`. Outside node_modules, Node warns of that on every workbook. */
const CURRENT_BUFFER: Plugin = {
  name: "current-buffer",
  transform: {
    filter: { id: /archiver-utils[\\/]index\.js$/ },
    handler: (code) => code.replace("new Buffer(source)", "Buffer.from(source)"),
  },
};

function forNode(entry: string, file: string, firstLine = ""): InlineConfig {
  const format = file.endsWith(".cjs") ? "cjs" : "es";
  return {
    root: ROOT,
    plugins: [CURRENT_BUFFER],
    ssr: { noExternal: true, external: EXTERNAL },
    build: {
      ssr: join(ROOT, entry),
      target: "node20.19",
      minify: true,
      rolldownOptions: {
        external: EXTERNAL,
        output: {
          format,
          entryFileNames: file,
          chunkFileNames: "[name]-[hash].mjs",
          comments: false,
          postBanner: (chunk) => (chunk.isEntry ? firstLine : ""),
        },
      },
    },
  };
}

/** One Vite build for each program. Each goes to the folder of its name. */
export const BUNDLES = {
  cli: forNode("src-main/cli/main.ts", "assay.mjs", "#!/usr/bin/env node"),
  library: forNode("src-main/library/index.ts", "index.mjs"),
  shell: forNode("src-main/shell/main.ts", "shell.mjs"),
  // A sandboxed preload script cannot be an ES module.
  preload: forNode("src-main/shell/preload.ts", "preload.cjs"),
  engine: forNode("src-main/shell/engine-process/main.ts", "engine.mjs"),
  renderer: {
    root: join(ROOT, "src-renderer"),
    plugins: [react()],
    // The content security policy allows no font from a data address. The page loads from disk, so size matters little.
    build: { target: "chrome140", assetsInlineLimit: 0, chunkSizeWarningLimit: 2000, modulePreload: false },
  },
} satisfies Record<string, InlineConfig>;
