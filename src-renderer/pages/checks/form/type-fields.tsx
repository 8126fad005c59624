import type { ReactElement } from "react";
import type { TypedColumn } from "../../../../src-shared/schema/scalar.ts";
import { CheckList } from "../../../ui/check-list.tsx";
import { FormLine } from "../../../ui/form.tsx";
import { optionsOf, Segmented } from "../../../ui/segmented.tsx";
import { Select } from "../../../ui/select.tsx";
import { TextInput } from "../../../ui/text-input.tsx";
import type { CheckValues, FieldProblems } from "./check-values.ts";
import { AllowedLine, BoundsLine, READ_AS_NAMES } from "./rule-lines.tsx";
import { SchemaFields } from "./schema-fields.tsx";
import { QueryFields, RelationshipFields } from "./table-fields.tsx";

export interface FieldsProps {
  form: CheckValues;
  problems: FieldProblems;
  columns: readonly TypedColumn[];
  /** The other files that checks may read, by name. */
  tables: Record<string, string>;
  set: (part: Partial<CheckValues>) => void;
  setTables: (tables: Record<string, string>) => void;
}

/** The lines that only this type of check has. */
export function TypeFields(props: FieldsProps): ReactElement {
  const { form, problems, columns, set } = props;
  const names = columns.map(({ name }) => name);
  switch (form.type) {
    case "not_null":
    case "unique":
      return (
        <FormLine label="Columns">
          <CheckList
            label="Columns"
            options={names}
            chosen={form.columns}
            onChange={(chosen) => set({ columns: chosen })}
          />
        </FormLine>
      );
    case "schema":
      return <SchemaFields {...props} />;
    case "row_count":
      return (
        <BoundsLine min={form.min} max={form.max} category="number" problem={problems.min} onChange={set} />
      );
    case "custom_sql":
      return <QueryFields {...props} />;
    default:
      return (
        <>
          <FormLine label="Column">
            <Select
              label="Column"
              value={form.columns[0] ?? ""}
              options={names}
              onChange={(name) => set({ columns: [name] })}
            />
          </FormLine>
          <ColumnRule {...props} />
        </>
      );
  }
}

function ColumnRule(props: FieldsProps): ReactElement {
  const { form, problems, columns, set } = props;
  switch (form.type) {
    case "accepted_values":
      return <AllowedLine value={form.values} onChange={(values) => set({ values })} />;
    case "range": {
      const category = columns.find(({ name }) => name === form.columns[0])?.category;
      return (
        <BoundsLine min={form.min} max={form.max} category={category} problem={problems.min} onChange={set} />
      );
    }
    case "pattern":
      return (
        <FormLine label="Pattern" hint="A regular expression, such as ^[A-Z]{3}-[0-9]+$.">
          <TextInput label="Pattern" value={form.pattern} onChange={(pattern) => set({ pattern })} />
        </FormLine>
      );
    case "reads_as":
      return (
        <FormLine label="Read as">
          <Segmented
            label="Read as"
            value={form.readAs}
            options={optionsOf(READ_AS_NAMES)}
            onChange={(readAs) => set({ readAs })}
          />
        </FormLine>
      );
    case "freshness":
      return (
        <FormLine
          label="Oldest"
          hint="How old the newest value may be: 30m, 6h, 2d or 1w."
          problem={problems.maxAge}
        >
          <TextInput
            label="Oldest"
            value={form.maxAge}
            invalid={Boolean(problems.maxAge)}
            onChange={(maxAge) => set({ maxAge })}
          />
        </FormLine>
      );
    default:
      return <RelationshipFields {...props} />;
  }
}
