import { useState, type ReactElement } from "react";
import { isZonedFormat } from "../../../../../src-shared/segments/time-formats.ts";
import { counted } from "../../../../../src-shared/wording/numbers.ts";
import { textColumns } from "../../../../parts/time/time-columns.ts";
import { merged } from "../../../../state/setup-changes.ts";
import { CategoryBadge } from "../../../../ui/category-badge.tsx";
import type { SectionProps } from "../../line/section.ts";
import { SettingLine } from "../../line/setting-line.tsx";
import { FormatDialog } from "./format-dialog.tsx";

export function TextAsTimeLines({ analysis, problems }: SectionProps): ReactElement | null {
  const { setup, change } = analysis;
  const [editing, setEditing] = useState<string>();
  const formats = new Map(Object.entries(setup.textAsTime ?? {}));
  const texts = textColumns(analysis);
  const first = texts.find((name) => !formats.has(name)) ?? [...formats.keys()][0];
  if (first === undefined) return null;
  const set = (column: string, format: string | undefined): void =>
    change({ textAsTime: merged(setup.textAsTime, { [column]: format }) });

  return (
    <>
      <SettingLine
        label="Text as time"
        value={formats.size === 0 ? "None" : counted(formats.size, "column")}
        editor={{ label: "Choose a column…", open: () => setEditing(first) }}
        onReset={formats.size === 0 ? undefined : () => change({ textAsTime: undefined })}
      />
      {[...formats].map(([column, format]) => (
        <SettingLine
          key={column}
          label={`${column} as time`}
          icon={<CategoryBadge category="text" />}
          value={format}
          detail={isZonedFormat(format) ? "gives a UTC instant" : `no zone, so ${setup.timeZone ?? "UTC"}`}
          editor={{ label: "Choose a format…", open: () => setEditing(column) }}
          problems={problems.flatMap(({ field, message }) =>
            field === `textAsTime.${column}` ? message : [],
          )}
          onReset={() => set(column, undefined)}
        />
      ))}
      {editing !== undefined && (
        <FormatDialog
          analysis={analysis}
          first={editing}
          onApply={set}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
