import type { ReactElement } from "react";
import type { SourceFile } from "../../../../src-shared/schema/source.ts";
import { formatCount } from "../../../../src-shared/wording/numbers.ts";
import { readingOf } from "../../../../src-shared/wording/typed-number.ts";
import { CheckList } from "../../../ui/check-list.tsx";
import { FormLine } from "../../../ui/form.tsx";
import { Segmented } from "../../../ui/segmented.tsx";
import { TextInput } from "../../../ui/text-input.tsx";
import type { FormFieldsProps } from "./form-values.ts";

type Part = "whole" | "files" | "partitions" | "range";

function partitionValues(files: SourceFile[]): [string, string[]][] {
  const columns = new Set(files.flatMap(({ partition }) => Object.keys(partition)));
  return [...columns].map((column) => [
    column,
    [...new Set(files.flatMap((file) => file.partition[column] ?? []))],
  ]);
}

/** The part of the source that the rows come from. */
export function PartFields({ form, preview, set, problemAt }: FormFieldsProps): ReactElement {
  const { files, partitions, range } = form;
  const names = preview.source.files.map(({ name }) => name);
  const partitioned = partitionValues(preview.source.files);
  const part: Part = files ? "files" : partitions ? "partitions" : range ? "range" : "whole";
  const options: { value: Part; label: string; offered: boolean }[] = [
    { value: "whole", label: "Whole source", offered: true },
    { value: "files", label: "Files", offered: names.length > 1 },
    { value: "partitions", label: "Partitions", offered: partitioned.length > 0 },
    { value: "range", label: "Range of rows", offered: true },
  ];

  function choose(chosen: Part): void {
    set({
      files: chosen === "files" ? names.slice(0, 1) : undefined,
      partitions: chosen === "partitions" ? Object.fromEntries(partitioned) : undefined,
      range: chosen === "range" ? { from: "1", to: formatCount(preview.totalRows || 1000) } : undefined,
    });
  }

  return (
    <FormLine
      label="Rows from"
      hint={range && readingOf("whole", range.from, range.to)}
      problem={problemAt("scope.files", "scope.partitions", "scope.rows")}
    >
      <Segmented
        label="Rows from"
        value={part}
        options={options.filter(({ value, offered }) => offered || value === part)}
        onChange={choose}
      />
      {files && (
        <CheckList
          label="Files"
          options={names}
          chosen={files}
          onChange={(chosen) => set({ files: chosen })}
        />
      )}
      {partitions &&
        partitioned.map(([column, values]) => (
          <div key={column} className="field">
            <span className="section-title">{column}</span>
            <CheckList
              label={column}
              options={values}
              chosen={partitions[column] ?? values}
              onChange={(chosen) => set({ partitions: { ...partitions, [column]: chosen } })}
            />
          </div>
        ))}
      {range && (
        <div className="field-row">
          <TextInput
            label="First row"
            value={range.from}
            onChange={(from) => set({ range: { ...range, from } })}
          />
          to
          <TextInput label="Last row" value={range.to} onChange={(to) => set({ range: { ...range, to } })} />
        </div>
      )}
    </FormLine>
  );
}
