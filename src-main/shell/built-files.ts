import { join } from "node:path";

const DIST = join(import.meta.dirname, "..");

/** Where the build puts the shell's neighbours. */
export const BUILT = {
  preload: join(DIST, "preload", "preload.cjs"),
  engine: join(DIST, "engine", "engine.mjs"),
  renderer: join(DIST, "renderer"),
  // DuckDB cannot read inside an asar archive, so a packaged app keeps the examples beside it.
  examples: join(DIST, "examples").replace(/\bapp\.asar(?=[\\/]dist[\\/]examples$)/, "app.asar.unpacked"),
};
