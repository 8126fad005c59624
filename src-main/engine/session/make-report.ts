import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { Coverage, Report } from "../../../src-shared/schema/report.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { noTimeReport } from "../../../src-shared/segments/time-setup.ts";
import { verdictOf } from "../../../src-shared/verdict.ts";
import { listed } from "../../../src-shared/wording/numbers.ts";
import type { Job } from "../db/job.ts";
import { typedColumn } from "../db/types.ts";
import { toScalar } from "../db/values.ts";
import { judgeAll } from "../judge/judge-all.ts";
import type { Case, ReadCase } from "../judge/judge.ts";
import { writtenAs } from "../judge/written-as.ts";
import { measureTable } from "../measure/measure-table.ts";
import { emptyProfile } from "../measure/measured-column.ts";
import { FILE_INDEX, type Source } from "../sources/source.ts";
import type { RowsRead } from "./read-rows.ts";
import type { ReadSteps } from "./read-steps.ts";
import { chosenColumns } from "./scope.ts";

const SAMPLE_LIMIT = {
  subject: "Duplicate rows and repeated keys",
  reason: "a sample rarely holds both copies, so it can miss them",
};
const METADATA_LIMIT = {
  subject: "Values",
  reason: "not read; only the schema and the footers were checked",
};

/** Rows read -> measures -> findings -> report. */
export async function reportOnRows(
  job: Job,
  source: Source,
  setup: Setup,
  rows: RowsRead,
  started: Date,
): Promise<Report> {
  const tables: string[] = [];
  try {
    const measures = await measureTable(job, rows, tables);
    job.startStage("Judging", false);
    const { description } = source;
    let byFile: Promise<Map<number, number>> | undefined;
    const found: ReadCase = {
      ...{ job, setup, measures, structure: rows.structure, profiles: measures.profiles, rows: rows.count },
      source: {
        ...description,
        read: { ...description.read, notes: [...description.read.notes, ...rows.notes] },
      },
      table: {
        stored: rows.stored,
        columns: measures.columns,
        malformed: rows.malformed,
        totals: rows.totals,
      },
      rowsByFile: () => (byFile ??= countByFile(job, rows.stored)),
    };
    for (const column of measures.columns)
      if (writtenAs(column, found) === "codes") column.profile.labels.push("code");
    const run = { precision: rows.precision, totalRows: rows.total, evaluatedRows: rows.count };
    return await assemble(
      found,
      run,
      rows.passedOver,
      rows.precision === "sampled" ? [SAMPLE_LIMIT] : [],
      started,
    );
  } finally {
    await job.drop(tables);
  }
}

export async function reportOnFooters(
  job: Job,
  source: Source,
  setup: Setup,
  steps: ReadSteps,
  started: Date,
): Promise<Report> {
  job.startStage("Reading footers", true);
  const footers = new Map((await source.footers?.(job, steps.files))?.map((footer) => [footer.name, footer]));
  const profiles = chosenColumns(setup, source.columns).map(({ name, type }): ColumnProfile => {
    const column = typedColumn(name, type);
    const { missing = null, min = null, max = null } = footers.get(name) ?? {};
    return { ...emptyProfile(column), missing, min: toScalar(min, column), max: toScalar(max, column) };
  });
  const { description, structure } = source;
  const files = steps.files ?? [...description.files.keys()];
  const byFile = new Map(files.map((file) => [file, description.files[file]?.rows ?? 0]));
  const rows = [...byFile.values()].reduce((sum, count) => sum + count, 0);
  const silent = profiles.filter(({ missing }) => missing === null).map(({ name }) => name);
  const limits =
    silent.length > 0 ? [{ subject: listed(silent), reason: "the footers give no count of nulls" }] : [];
  const found: Case = {
    ...{ job, setup, source: description, structure, profiles, rows, table: null },
    rowsByFile: () => Promise.resolve(byFile),
  };
  const run = { precision: "metadata", totalRows: rows, evaluatedRows: 0 } as const;
  return assemble(found, run, 0, [METADATA_LIMIT, ...limits], started);
}

async function countByFile(job: Job, stored: string): Promise<Map<number, number>> {
  const counts = await job.all<{ file: number; n: number }>(
    `SELECT ${FILE_INDEX} AS file, count(*) AS n FROM ${stored} GROUP BY 1`,
  );
  return new Map(counts.map(({ file, n }) => [file, n]));
}

async function assemble(
  found: Case,
  run: Pick<Report["run"], "precision" | "totalRows" | "evaluatedRows">,
  rowsPassedOver: number,
  runLimits: Coverage["limits"],
  started: Date,
): Promise<Report> {
  const { profiles, rows } = found;
  const { findings, checks, limits } = await judgeAll(found, run.precision);
  const unmeasured = profiles.flatMap(({ name, unavailable }) =>
    unavailable === null ? [] : [{ subject: name, reason: `could not be measured (${unavailable})` }],
  );
  return {
    format: "assay-report",
    version: 1,
    source: found.source,
    setup: found.setup,
    run: { ...run, startedAt: started.toISOString(), seconds: (Date.now() - Number(started)) / 1000 },
    verdict: verdictOf(findings, profiles, rows, run.precision),
    coverage: {
      checks,
      rowsEvaluated: run.evaluatedRows,
      rowsPassedOver,
      limits: [...found.structure.limits, ...unmeasured, ...runLimits, ...limits],
    },
    overall: overallOf(profiles, rows),
    findings,
    columns: profiles,
    ...noTimeReport(),
  };
}

function overallOf(profiles: ColumnProfile[], rows: number): Report["overall"] {
  const missing = profiles.flatMap((profile) => profile.missing ?? []);
  const cells = rows * missing.length;
  return {
    columns: profiles.length,
    columnsWithMissing: missing.filter((count) => count > 0).length,
    completeness:
      cells === 0 ? null : (100 * (cells - missing.reduce((sum, count) => sum + count, 0))) / cells,
  };
}
