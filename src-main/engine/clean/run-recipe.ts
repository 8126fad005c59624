import { sum } from "d3-array";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { activeSteps, setupAfter } from "../../../src-shared/clean/recipe.ts";
import { stepDefinition } from "../../../src-shared/clean/steps/registry.ts";
import { describeStep } from "../../../src-shared/clean/wording.ts";
import type { Step } from "../../../src-shared/schema/clean-steps.ts";
import type { CleaningSummary } from "../../../src-shared/schema/cleaning.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { Job } from "../db/job.ts";
import { limitsOfKind } from "../sources/source.ts";
import { isTimeFormat } from "../values/time-notations.ts";
import { assertCurrent, type Table } from "../table/table.ts";
import {
  amongRows,
  columnNamed,
  joinsOf,
  untouched,
  type Cells,
  type CleanColumn,
  type Term,
} from "./cells.ts";
import { editCells, type CellOutcome, type Edited } from "./edit-cells.ts";
import { rowsFailing, rowsMeeting, rowsRepeating, type Stage } from "./pick-rows.ts";
import { stepTools } from "./step-tools.ts";

/** What one step did. */
export interface Applied {
  description: string;
  /** The rows as it leaves them. */
  cells: Cells;
  edits: Edited[];
  removed?: { table: string; rows: number; as: "duplicates" | "rejected" };
  /** The columns that it dropped, or gave a new name. */
  reshaped?: { column: CleanColumn; to: string | null }[];
}

/** A recipe, worked out on a table. Its tables are in the scratch of the job that ran it. */
export interface Cleaning {
  table: Table;
  steps: Applied[];
  cells: Cells;
  summary: CleaningSummary;
}

export async function runRecipe(job: Job, table: Table, setup: Setup): Promise<Cleaning> {
  assertAllRead(table);
  const recipe = setup.clean ?? [];
  const steps: Applied[] = [];
  let cells = untouched(table.stored, table.columns);
  for (const [at, step] of recipe.entries()) {
    const description = describeStep(step);
    job.startStage(`Step ${at + 1} of ${recipe.length}`, !table.inMemory);
    const stage = { table, cells, setup: setupAfter(setup, activeSteps({ clean: recipe.slice(0, at) })) };
    const done = await applyStep(job, stage, step).catch((error: unknown) => {
      if (!(error instanceof AssayError) || !["bad-setup", "bad-request"].includes(error.code)) throw error;
      throw new AssayError("bad-setup", `Step ${at + 1} of the recipe (${step.type}): ${error.message}`, {
        cause: error,
      });
    });
    steps.push({ description, edits: [], ...done });
    ({ cells } = done);
  }
  await assertCurrent(table);
  const removedAs = (as: string): number =>
    sum(steps, ({ removed }) => (removed?.as === as ? removed.rows : 0));
  const [rejected, duplicates] = [removedAs("rejected"), removedAs("duplicates")];
  const malformed = table.malformed === null ? 0 : await job.count(table.malformed);
  const summary: CleaningSummary = {
    ...{ source: table.opened.source.description, setup },
    rows: { read: table.count, kept: table.count - rejected - duplicates, rejected, duplicates, malformed },
    steps: steps.map(({ description, edits, removed }) => {
      const cellsWith = (outcome: CellOutcome): number => sum(edits, ({ counts }) => counts[outcome]);
      return {
        ...{ description, changed: cellsWith("changed"), unconverted: cellsWith("unconverted") },
        ...{ unseen: cellsWith("unseen"), dropped: removed?.rows ?? 0 },
      };
    }),
  };
  return { table, steps, cells, summary };
}

/** A copy that lacks a file's rows or a column's values would pass for the whole. */
function assertAllRead({ structure, types }: Table): void {
  const unread = [
    ...limitsOfKind(structure, "unread-file").map(({ subject, reason }) => `${subject}: ${reason}`),
    ...Array.from(types.unreadable, ([name, reason]) => `${name}: ${reason}`),
  ];
  if (unread[0] !== undefined)
    throw new AssayError("bad-source", `Not everything could be read, so nothing is cleaned. ${unread[0]}`);
}

async function applyStep(job: Job, stage: Stage, step: Step): Promise<Partial<Applied> & { cells: Cells }> {
  const { cells } = stage;
  if (step.enabled === false) return { cells };
  if (step.type === "date") await assertFormats(job, step);
  const effect = stepDefinition(step).effect(step, stepTools(cells));
  if ("dropsColumns" in effect) return withoutColumns(cells, effect.dropsColumns);
  if ("renames" in effect) return renamed(cells, effect.renames, effect.to);
  const chosen = await chosenRows(job, stage, step.where);
  if ("edits" in effect) {
    const edits: Edited[] = [];
    for (const edit of effect.edits) edits.push(await editCells(job, cells, edit, chosen));
    const columns = cells.columns.map(
      (old) => edits.find(({ column }) => column.name === old.name)?.column ?? old,
    );
    return { cells: { ...cells, columns }, edits };
  }
  const query =
    "failing" in effect
      ? await rowsFailing(job, stage, effect.failing, chosen)
      : await rowsRepeating(job, cells, effect.repeats, effect.keep, chosen);
  const removed = await job.store("removed", query);
  return {
    cells: removed.rows === 0 ? cells : { ...cells, removed: [...cells.removed, removed.table] },
    removed: { ...removed, as: "failing" in effect ? "rejected" : "duplicates" },
  };
}

async function assertFormats(job: Job, { from, to }: Extract<Step, { type: "date" }>): Promise<void> {
  const yearless =
    to === undefined && from.find((format) => format.includes("%") && !/%-?[YyGcx]/.test(format));
  if (yearless)
    throw new AssayError("bad-setup", `"${yearless}" has no year. Give a format to write, as to.`);
  for (const format of to === undefined ? from : [...from, to])
    if (!format.includes("%") || !(await isTimeFormat(job, format)))
      throw new AssayError("bad-setup", `"${format}" is not a format of times. Write one such as %d/%m/%Y.`);
}

/** The cells of a malformed row may stand in the wrong columns, so no step touches one. */
async function chosenRows(job: Job, stage: Stage, where: string | undefined): Promise<Term> {
  const malformed = stage.table.malformed === null ? [] : [amongRows(stage.table.malformed, "malformed")];
  const meeting = where === undefined ? [] : [await rowsMeeting(job, stage, where)];
  const conditions = [...malformed.map(({ sql }) => `NOT ${sql}`), ...meeting.map(({ sql }) => sql)];
  return { sql: conditions.join(" AND ") || "true", joins: joinsOf([...malformed, ...meeting]) };
}

function withoutColumns(cells: Cells, names: string[]): Pick<Applied, "cells" | "reshaped"> {
  const dropped = new Set(names.map((name) => columnNamed(cells, name)));
  const columns = cells.columns.filter((column) => !dropped.has(column));
  if (columns.length === 0) throw new AssayError("bad-setup", "It would leave no column. Keep at least one.");
  return { cells: { ...cells, columns }, reshaped: Array.from(dropped, (column) => ({ column, to: null })) };
}

function renamed(cells: Cells, name: string, to: string): Pick<Applied, "cells" | "reshaped"> {
  const column = columnNamed(cells, name);
  const others = cells.columns.filter((each) => each !== column).map((each) => each.name.toLowerCase());
  if ([...others, "#row", "#file"].includes(to.toLowerCase()))
    throw new AssayError("bad-setup", `The name "${to}" is taken. Choose another.`);
  const columns = cells.columns.map((each) => (each === column ? { ...each, name: to } : each));
  return { cells: { ...cells, columns }, reshaped: [{ column, to }] };
}
