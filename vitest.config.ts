import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    // Tests start real DuckDB and Electron, often on a busy machine. These limits only catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests spend much of their time waiting on other processes, so two cores take more than the default one worker.
    maxWorkers: Math.min(6, availableParallelism() + 1),
    // Vitest empties style sheets, and the HTML export is made of some.
    css: { include: /\?raw$/ },
    expect: { poll: { timeout: 20_000 } },
  },
});
