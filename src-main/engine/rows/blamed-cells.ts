import type { Selection } from "../../../src-shared/schema/selection.ts";
import type { Job } from "../db/job.ts";
import { joinConditions } from "../db/quote.ts";
import { compileSelection } from "../sql/compile-selection.ts";
import { ROW_NUMBER } from "../sql/stored-column.ts";
import { typedRelation, type TypedRows } from "../sql/typed-rows.ts";

/**
 * A table of the cells that these selections mark, each once: ROW_NUMBER, its column's position `col`, the position
 * `cause` of the selection that blames it, and a `suggestion` or null. A cause with a suggestion wins, and then the first.
 */
export async function storeBlamedCells(
  job: Job,
  table: TypedRows,
  causes: readonly Selection[],
): Promise<{ table: string; rows: number }> {
  const marked = job.scratch.newTable("marked");
  await job.run(
    `CREATE TABLE ${marked} (${ROW_NUMBER} BIGINT, col INTEGER, cause INTEGER, suggestion VARCHAR)`,
  );
  for (const [cause, selection] of causes.entries()) {
    const { condition, marks } = compileSelection(selection, table);
    for (const mark of marks) {
      const col = table.columns.findIndex(({ name }) => name === mark.column);
      await job.run(
        `INSERT INTO ${marked} WITH data AS NOT MATERIALIZED ${typedRelation(table)}
         SELECT ${ROW_NUMBER}, ${col}, ${cause}, ${mark.suggestion ?? "NULL"} FROM data
         WHERE ${joinConditions([...new Set([`(${condition})`, `(${mark.condition})`])], "AND")}`,
      );
    }
  }
  const cells = await job.store(
    "blamed",
    `FROM ${marked} QUALIFY row_number() OVER (PARTITION BY ${ROW_NUMBER}, col ORDER BY suggestion IS NULL, cause) = 1`,
  );
  await job.scratch.drop([marked]);
  return cells;
}
