import type { ReactElement } from "react";
import { SCHEMA_TYPES } from "../../../src-shared/checks/types/schema.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { FormLine } from "../../ui/form.tsx";
import { optionsOf, Segmented } from "../../ui/segmented.tsx";
import { Select } from "../../ui/select.tsx";
import type { FieldsProps } from "./fields-props.ts";

const NOT_LISTED = "not listed";
const MOST_SHOWN = 200;

export function SchemaFields({ form, columns, set }: FieldsProps): ReactElement {
  const declared = new Map(Object.entries(form.schema));
  const names = [...new Set([...columns.map(({ name }) => name), ...declared.keys()])];
  const more = names.length - MOST_SHOWN;

  function declare(name: string, type: string): void {
    const entries = Object.entries({ ...form.schema, [name]: type });
    set({ schema: Object.fromEntries(entries.filter(([, each]) => each !== NOT_LISTED)) });
  }

  return (
    <>
      <FormLine
        label="Columns"
        hint={more > 0 ? `Edit the other ${counted(more, "column")} in the setup file.` : undefined}
      >
        <div className="check-list schema-columns">
          {names.slice(0, MOST_SHOWN).map((name) => (
            <label key={name} title={name}>
              <span className="truncated">{visibleText(name)}</span>
              <Select
                label={`Type of ${name}`}
                value={declared.get(name) ?? NOT_LISTED}
                options={[...SCHEMA_TYPES, NOT_LISTED]}
                onChange={(type) => declare(name, type)}
              />
            </label>
          ))}
        </div>
      </FormLine>
      <FormLine label="Others">
        <Segmented
          label="Other columns"
          value={form.allowExtra ? "allowed" : "fail"}
          options={optionsOf({ fail: "Fail the check", allowed: "Are allowed" })}
          onChange={(others) => set({ allowExtra: others === "allowed" })}
        />
      </FormLine>
    </>
  );
}
