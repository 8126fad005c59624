import type { Preview } from "../../src-shared/schema/read-plan.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Category } from "../../src-shared/schema/scalar.ts";
import { listed } from "../../src-shared/wording/numbers.ts";
import { typeName } from "../../src-shared/wording/type-names.ts";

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

/** "To fit later rows, quantity is text (not whole number)." */
export function typeNews(changes: readonly TypeChange[]): string | undefined {
  const name = (type: string): string => typeName(type).toLowerCase();
  const parts = changes.map(({ column, from, to }) => `${column} is ${name(to)} (not ${name(from)})`);
  return parts.length === 0 ? undefined : `To fit later rows, ${listed(parts)}.`;
}

/** The preview under the types that a run found, so that a form offers what the column really takes. */
export function withFoundTypes(preview: Preview, changes: readonly TypeChange[]): Preview {
  if (changes.length === 0) return preview;
  const columns = preview.columns.map((column) => {
    const change = changes.find((each) => each.column === column.name && each.from === column.type);
    return change && column.provisional ? { ...column, type: change.to, category: change.category } : column;
  });
  return { ...preview, columns };
}
