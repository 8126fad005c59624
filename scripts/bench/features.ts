import { fileURLToPath } from "node:url";
import { loadSetup } from "../../src-main/engine/store/setup-file.ts";
import type * as Assay from "../../src-main/library/index.ts";
import { DEFAULT_SAMPLE } from "../../src-shared/sampling.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";

export interface Paths {
  source: string;
  /** A report of the trips, saved as JSON. */
  saved: string;
  /** The feature's setup, as a file. */
  setup: string;
  /** A new file's path, without an extension. */
  out: string;
}

/** One piece of work, as each interface that offers it is asked for it. */
export interface Feature {
  name: string;
  /** The large table's file. The small one has its first rows, in the same format. */
  file: string;
  setup?: Setup;
  command?: (paths: Paths) => string[];
  library?: (assay: typeof Assay, paths: Paths) => Promise<unknown>;
  /** Page script, given `call`, `open`, `setup`, `html` and the paths. */
  app?: string;
}

const TRIPS = "trips.parquet";
const FORMATS = ["parquet", "csv", "csv.gz", "jsonl", "arrow", "duckdb"].map((format) => `people.${format}`);
const BLOCKS = [
  ["surname", "zip"],
  ["given", "born"],
  ["surname:lower:6", "region"],
];
const FINDING = "missing-together:passengers";
const RUN = 'await open(); const report = await call("dataset.run", { setup });';

function profile(name: string, file: string, setup?: Setup): Feature {
  return {
    ...{ name, file, setup, app: RUN },
    command: ({ source, setup }) => ["profile", source, "--setup", setup],
    library: (assay, { source, setup }) => assay.profile(source, { setup }),
  };
}

function reportExport([format, extension]: [string, string]): Feature {
  return {
    ...{ name: `Export a report as .${extension}`, file: TRIPS },
    command: ({ saved, out }) => ["export", saved, "--out", `${out}.${extension}`],
    library: async (assay, { saved, out }) =>
      assay.saveReport(await assay.loadReport(saved), `${out}.${extension}`),
    app: `const report = await call("report.load", { path: saved });
      await call("report.export", { report, format: "${format}", path: out + ".${extension}", replace: false });`,
  };
}

function rowsExport(format: string): Feature {
  return {
    ...{ name: `Profile, and export rows as .${format}`, file: TRIPS },
    command: ({ source, out }) => ["rows", source, "--finding", FINDING, "--out", `${out}.${format}`],
    app: `${RUN} const { selection } = report.findings.find(({ id }) => id === "${FINDING}");
      const request = { setup: report.setup, fingerprint: report.source.fingerprint, selection, allowRead: true };
      await call("rows.export", { request, path: out + ".${format}", replace: false });`,
  };
}

const checks: Feature = {
  ...{ name: "30 checks", file: TRIPS },
  setup: await loadSetup(fileURLToPath(new URL("trips.assay.yml", import.meta.url))),
  command: ({ source, setup }) => ["check", source, "--setup", setup],
  library: (assay, { source, setup }) => assay.check(source, { setup }),
  app: 'await open(); await call("checks.run", { setup, setupPath: null });',
};

export const FEATURES: Feature[] = [
  profile("The default sample", TRIPS, { sample: DEFAULT_SAMPLE }),
  profile("Segments by day", TRIPS, { grain: { window: "day", column: "pickup" } }),
  profile("An interval", TRIPS, { intervals: [["pickup", "dropoff"]] }),
  checks,
  {
    ...{ name: "Compare with a saved report", file: TRIPS },
    command: ({ saved, source }) => ["compare", saved, source],
    library: (assay, { saved, source }) => assay.compare(saved, source),
    app: `${RUN} const baseline = await call("report.load", { path: saved });
      await call("report.compare", { baseline, current: report });`,
  },
  {
    ...{ name: "Linkage with three rules", file: "people.parquet", setup: { linkage: { blocks: BLOCKS } } },
    command: ({ source, setup }) => ["linkage", source, "--setup", setup],
    library: (assay, { source, setup }) => assay.linkage(source, { setup }),
    app: 'await open(); await call("dataset.linkage", { setup, allowRead: true });',
  },
  ...[...FORMATS, "workbook.xlsx"].map((file) => profile(`Profile ${file}`, file)),
  ...Object.entries({ json: "json", markdown: "md", html: "html" }).map(reportExport),
  {
    ...{ name: "Export a report as .pdf", file: TRIPS },
    app: 'await call("pdf.save", { html, path: out + ".pdf", replace: false });',
  },
  {
    ...{ name: "30 checks, exported as JUnit", file: TRIPS, setup: checks.setup },
    command: ({ source, setup }) => ["check", source, "--setup", setup, "--format", "junit"],
  },
  ...["csv", "jsonl", "parquet", "arrow"].map(rowsExport),
];
