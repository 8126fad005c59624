import { defineConfig } from "vitest/config";
import suite from "../../vitest.config.ts";

/** Packaging is slow, so these tests stay out of `npm test`. `npm run smoke` runs them. */
export default defineConfig({ test: { ...suite.test, include: ["test/package/*.smoke.ts"] } });
