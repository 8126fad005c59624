import type { Check, OtherTable } from "../../../src-shared/schema/checks.ts";
import type { TypedColumn } from "../../../src-shared/schema/scalar.ts";
import type { FieldProblems } from "./check-problems.ts";
import type { CheckValues } from "./check-values.ts";

export interface FieldsProps {
  form: CheckValues;
  problems: FieldProblems;
  columns: readonly TypedColumn[];
  /** The other files that checks may read, by name. */
  tables: Record<string, OtherTable>;
  /** The setup's checks, without the one being edited. */
  others: readonly Check[];
  set: (part: Partial<CheckValues>) => void;
  setTables: (tables: Record<string, OtherTable>) => void;
}
