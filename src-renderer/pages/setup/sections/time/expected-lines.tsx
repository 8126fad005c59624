import type { ReactElement } from "react";
import type { Expected } from "../../../../../src-shared/schema/time-setup.ts";
import { grainWindow } from "../../../../../src-shared/segments/time-setup.ts";
import { problemsAt } from "../../../../parts/problems-at.ts";
import {
  EXPECTATION_NAMES,
  expectationOf,
  expectationsFor,
  expecting,
} from "../../../../parts/time/grain-changes.ts";
import { including } from "../../../../parts/time/time-columns.ts";
import { merged } from "../../../../state/setup-changes.ts";
import { useTextPrompt } from "../../../../ui/use-text-prompt.tsx";
import { choicesOf } from "../../line/choices.ts";
import type { SectionProps } from "../../line/section.ts";
import { SettingLine } from "../../line/setting-line.tsx";

const BOUNDS = [
  { key: "from", label: "From", unset: "The first found" },
  { key: "before", label: "Before", unset: "After the last" },
] as const;

export function ExpectedLines({ analysis, problems }: SectionProps): ReactElement | null {
  const { setup, change } = analysis;
  const { expected, grain } = setup;
  const [ask, prompt] = useTextPrompt();
  if (grainWindow(grain) === undefined && expected === undefined) return null;
  const current = expectationOf(setup);
  const set = (part: Expected): void =>
    change({ expected: merged<Expected>({ windows: "all", ...expected }, part) });
  const ofBounds = problemsAt(problems, "expected.from", "expected.before");

  function askBound({ key, label }: (typeof BOUNDS)[number]): void {
    ask({
      title: `Rows are expected ${label.toLowerCase()}`,
      description: "A date such as 2024-01-31, or a date and time such as 2024-01-31 08:00.",
      initial: expected?.[key] ?? "",
      apply: (text) => set({ [key]: text.trim() || undefined }),
    });
  }

  return (
    <>
      <SettingLine
        label="Expected"
        value={EXPECTATION_NAMES[current]}
        choices={choicesOf(
          including(expectationsFor(grain), current),
          current,
          (each) => EXPECTATION_NAMES[each],
          (each) => change(expecting(setup, each)),
        )}
        problems={problemsAt(problems, "expected").filter((problem) => !ofBounds.includes(problem))}
        onReset={expected && (() => change({ expected: undefined }))}
      />
      {expected &&
        BOUNDS.map((bound) => (
          <SettingLine
            key={bound.key}
            label={bound.label}
            value={expected[bound.key] ?? bound.unset}
            editor={{ label: "A date…", open: () => askBound(bound) }}
            problems={problemsAt(problems, `expected.${bound.key}`)}
            onReset={expected[bound.key] === undefined ? undefined : () => set({ [bound.key]: undefined })}
          />
        ))}
      {prompt}
    </>
  );
}
