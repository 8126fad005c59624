import type { Preview } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Category } from "../../src-shared/schema/scalar.ts";

export interface TypeChange {
  column: string;
  /** DuckDB types: in the first rows, and in all the rows that the run read. */
  from: string;
  to: string;
  category: Category;
}

/** The provisional types that the run found to be wrong. */
export function typeChanges(preview: Preview, report: Report): TypeChange[] {
  const measured = new Map(report.columns.map((column) => [column.name, column]));
  return preview.columns.flatMap(({ name, type, provisional }) => {
    const found = measured.get(name);
    if (!provisional || !found || found.type === type) return [];
    return [{ column: name, from: type, to: found.type, category: found.category }];
  });
}
