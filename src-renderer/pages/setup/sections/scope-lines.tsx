import type { ReactElement } from "react";
import type { Scope } from "../../../../src-shared/schema/sample.ts";
import { formatCount, listed } from "../../../../src-shared/wording/numbers.ts";
import { describeFilter } from "../../../../src-shared/wording/filters.ts";
import { problemsAt } from "../../../parts/problems-at.ts";
import { merged } from "../../../state/setup-changes.ts";
import { useCommandStack } from "../../../state/use-commands.ts";
import { keysOf } from "../../../ui/keys-of.ts";
import { choicesOf } from "../line/choices.ts";
import type { SectionProps } from "../line/section.ts";
import { SettingLine } from "../line/setting-line.tsx";
import { describePart, VALUES_NAMES } from "../sample-form/sample-words.ts";

const WHOLE: Scope = { unfiltered: undefined, files: undefined, partitions: undefined, rows: undefined };

export function ScopeLines({ analysis, problems }: SectionProps): ReactElement {
  const { setup, preview, change } = analysis;
  const { scope = {}, filters = [], values = "read" } = setup;
  const stack = useCommandStack();
  const editor = { label: "Choose…", open: () => stack.run("sample") };
  const setScope = (part: Scope): void => change({ scope: merged(scope, part) });
  const part = describePart(scope);
  const unfiltered = scope.unfiltered ?? false;
  const viewName = (ignoresFilters: boolean): string =>
    filters.length === 0 ? "Whole source" : ignoresFilters ? "Unfiltered source" : "Filtered view";

  return (
    <>
      <SettingLine
        label="Rows from"
        value={part || viewName(unfiltered)}
        detail={part && filters.length > 0 ? (unfiltered ? "unfiltered" : "filtered") : undefined}
        choices={choicesOf(
          filters.length > 0 ? [false, true] : [unfiltered],
          part || unfiltered,
          viewName,
          (ignores) => setScope({ ...WHOLE, unfiltered: ignores || undefined }),
        )}
        editor={editor}
        problems={problemsAt(problems, "scope.files", "scope.partitions", "scope.rows", "scope.unfiltered")}
        onReset={part || unfiltered ? () => setScope(WHOLE) : undefined}
      />
      <SettingLine
        label="Filters"
        value={filters.map(describeFilter).join(", ") || "None"}
        editor={{ label: "Rows page", open: () => stack.run("rows") }}
        problems={problemsAt(problems, "filters")}
        onReset={filters.length > 0 ? () => change({ filters: undefined }) : undefined}
      />
      <SettingLine
        label="Columns"
        value={scope.columns ? listed(scope.columns) : `All ${formatCount(preview.columns.length)}`}
        editor={editor}
        problems={problemsAt(problems, "scope.columns")}
        onReset={scope.columns && (() => setScope({ columns: undefined }))}
      />
      {(preview.hasFooters || values === "metadata") && (
        <SettingLine
          label="Values"
          value={VALUES_NAMES[values]}
          choices={choicesOf(
            keysOf(VALUES_NAMES),
            values,
            (mode) => VALUES_NAMES[mode],
            (mode) => change({ values: mode === "read" ? undefined : mode }),
          )}
          problems={problemsAt(problems, "values")}
          onReset={values === "read" ? undefined : () => change({ values: undefined })}
        />
      )}
    </>
  );
}
