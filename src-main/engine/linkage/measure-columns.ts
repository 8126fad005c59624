import type { FullSettings } from "../../../src-shared/linkage/settings.ts";
import type { Linkage, LinkageColumn } from "../../../src-shared/schema/linkage.ts";
import { mapFewAtOnce } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { reasonUnavailable } from "../measure/measure-table.ts";
import type { SourceColumn } from "../sources/source.ts";
import { ColumnTally } from "./column-tally.ts";
import { frequencyFigures, pairCount, pairsAmong, pairsIn, rowsIn, valuesIn } from "./spectrum.ts";
import { cutIntoSteps, type Step } from "./steps.ts";
import type { LinkageRows } from "./written-values.ts";

export type ColumnFigures = Pick<Linkage, "run" | "rows" | "allPairs" | "columns" | "unavailable">;

/** Every chosen column's figures. `names` gives the columns their numbers. */
export async function measureColumns(
  job: Job,
  rows: LinkageRows,
  names: readonly string[],
  settings: FullSettings,
  onStep: (soFar: ColumnFigures) => void | Promise<void>,
): Promise<ColumnFigures> {
  const exact = rows.precision === "exact";
  const unreadable = new Map(rows.unreadable);
  const tallies = rows.chosen.map((column) => ({
    column,
    tally: new ColumnTally(job, column.name, rows.readOptions.missing ?? []),
  }));

  async function describe(column: SourceColumn, tally: ColumnTally, step: Step): Promise<LinkageColumn> {
    const spectrum = await tally.spectrum();
    const [distinct, pairs] = [valuesIn(spectrum), pairsIn(spectrum)];
    const missing = step.rowsSoFar - rowsIn(spectrum);
    return {
      number: names.indexOf(column.name),
      name: column.name,
      ...(column.headers && { headers: column.headers }),
      distinct,
      missing,
      ...frequencyFigures(spectrum, settings.quantiles),
      ...(await tally.text()),
      pairs: exact ? pairCount(pairs) : null,
      orderedPairs: exact ? pairCount(2n * pairs) : null,
      suitable: missing === 0 || missing / step.rowsSoFar <= settings.missingThreshold,
      ...(step.rowsSoFar === rows.count && (await tally.listed(distinct, settings.maxValues))),
    };
  }

  async function take(step: Step, onColumn: () => void): Promise<ColumnFigures> {
    const columns = await mapFewAtOnce(tallies, async ({ column, tally }) => {
      if (unreadable.has(column.name)) return [];
      try {
        await tally.add(step.rows);
        if (tally.isTidy && step.rowsSoFar === rows.count) rows.tidy.add(column.name);
        return [await describe(column, tally, step)];
      } catch (error) {
        unreadable.set(column.name, reasonUnavailable(error));
        return [];
      } finally {
        if (step.rowsSoFar === rows.count) await tally.drop();
        onColumn();
      }
    });
    return {
      run: { precision: rows.precision, totalRows: rows.total, evaluatedRows: rows.count },
      rows: step.rowsSoFar,
      allPairs: exact ? pairCount(pairsAmong(step.rowsSoFar)) : null,
      columns: columns.flat(),
      unavailable: [...unreadable].map(([name, reason]) => ({ name, reason })),
    };
  }

  job.startStage("Counting values", !rows.inMemory);
  const steps = await cutIntoSteps(job, rows, settings.step);
  let done = 0;
  const advance = (): void => job.advance(++done / (steps.length * tallies.length));
  try {
    for (const step of steps.slice(0, -1)) await onStep(await take(step, advance));
    return await take(steps.at(-1) ?? { rows: rows.stored, rowsSoFar: rows.count }, advance);
  } catch (error) {
    for (const { tally } of tallies) await tally.drop();
    throw error;
  }
}
