import type { OtherTable } from "../../../src-shared/schema/checks.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { FieldProblems } from "./check-problems.ts";
import type { CheckValues } from "./check-values.ts";

export interface FieldsProps {
  form: CheckValues;
  problems: FieldProblems;
  columns: readonly TypedColumn[];
  /** The other files that checks may read, by name. */
  tables: Record<string, OtherTable>;
  set: (part: Partial<CheckValues>) => void;
  setTables: (tables: Record<string, OtherTable>) => void;
}
