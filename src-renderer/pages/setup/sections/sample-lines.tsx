import type { ReactElement } from "react";
import { DEFAULT_SAMPLE, fullSample } from "../../../../src-shared/sampling.ts";
import type { Sample } from "../../../../src-shared/schema/sample.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import { problemsAt } from "../../../parts/problems-at.ts";
import { drawsAtRandom, merged } from "../../../state/setup-changes.ts";
import { differ } from "../../../state/staged-setup.ts";
import { useCommandStack } from "../../../state/use-commands.ts";
import { useWorkspace } from "../../../state/use-window.ts";
import { keysOf } from "../../../ui/keys-of.ts";
import { choicesOf } from "../line/choices.ts";
import type { SectionProps } from "../line/section.ts";
import { SettingLine } from "../line/setting-line.tsx";
import { METHOD_NAMES } from "../sample-form/sample-words.ts";

const SIZES = [1_000, 10_000, 100_000, 1_000_000];
const SEEDS = [1, 2, 3, 4, 5];

function withOwn(offered: number[], own: number): number[] {
  return [...new Set([...offered, own])].sort((a, b) => a - b);
}

export function SampleLines({ analysis, problems }: SectionProps): ReactElement {
  const { setup, preview } = analysis;
  const stack = useCommandStack();
  const [{ dataset }] = useWorkspace();
  const usual = fullSample(dataset.starting.sample);
  const sample = fullSample(setup.sample);
  const editor = { label: "Other…", open: () => stack.run("sample") };

  const rowsIn = (rows: number): string => counted(rows, "row");

  function set(change: Sample): void {
    const wanted = merged<Sample>(sample, change);
    // Put back as it started, it leaves nothing to save.
    analysis.change({ sample: differ(wanted, usual) ? wanted : dataset.starting.sample });
  }

  function setMethod(method: Sample["method"]): void {
    // The first text column is only a start: the line names it, and the form changes it.
    const start = preview.columns.find(({ category }) => category === "text") ?? preview.columns[0];
    if (method === "equal-per-value") set({ method, column: sample.column ?? start?.name });
    else set({ method, column: undefined, window: undefined });
  }

  const perValue = sample.method === "equal-per-value";
  return (
    <>
      <SettingLine
        label="Method"
        value={METHOD_NAMES[sample.method]}
        detail={
          perValue
            ? `of ${sample.column ?? "no column"}${sample.window ? `, by ${sample.window}` : ""}`
            : undefined
        }
        choices={choicesOf(keysOf(METHOD_NAMES), sample.method, (method) => METHOD_NAMES[method], setMethod)}
        editor={editor}
        problems={problemsAt(problems, "sample.method", "sample.column", "sample.window")}
        onReset={sample.method === usual.method ? undefined : () => setMethod(usual.method)}
      />
      {sample.method !== "all" && (
        <SettingLine
          label="Size"
          value={rowsIn(sample.rows)}
          choices={choicesOf(withOwn(SIZES, sample.rows), sample.rows, rowsIn, (rows) => set({ rows }))}
          editor={editor}
          problems={problemsAt(problems, "sample.rows")}
          onReset={sample.rows === usual.rows ? undefined : () => set({ rows: usual.rows })}
        />
      )}
      {drawsAtRandom(setup) && (
        <SettingLine
          label="Seed"
          value={String(sample.seed)}
          choices={choicesOf(withOwn(SEEDS, sample.seed), sample.seed, String, (seed) => set({ seed }))}
          editor={editor}
          problems={problemsAt(problems, "sample.seed")}
          onReset={sample.seed === DEFAULT_SAMPLE.seed ? undefined : () => set({ seed: DEFAULT_SAMPLE.seed })}
        />
      )}
    </>
  );
}
