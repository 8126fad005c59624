import { useMemo, useState, type ReactElement } from "react";
import type { ValueLine } from "../../../../src-shared/schema/value-list.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import { replacing, withMerge } from "../../../parts/recipe/edit-recipe.ts";
import { useNotice, useWorkspace } from "../../../state/use-window.ts";
import type { ColumnPartProps } from "../column-spark.tsx";
import { MergeDialog, type Spelling } from "./merge-dialog.tsx";

export interface Merging {
  ticked: ReadonlyMap<string, Spelling>;
  /** What the recipe already makes of a value. */
  replaced: ReadonlyMap<string, string>;
  flip: (spellings: Spelling[]) => void;
  clear: () => void;
  /** Merges the ticked values, or these when none is ticked. */
  start: (spellings: Spelling[]) => void;
}

/** A missing or empty cell is no spelling. */
export function spellingsOf(line: ValueLine | undefined): Spelling[] {
  const values = !line ? [] : "value" in line ? [line] : line.spellings;
  return values.flatMap(({ value, count }) => (typeof value === "string" && value ? [{ value, count }] : []));
}

/** Gives the ticks of a column of text, and the dialog that merges them into the recipe. */
export function useMerging({
  column,
  report,
}: Omit<ColumnPartProps, "onOpenRows">): [Merging | undefined, ReactElement | undefined] {
  const [{ setup }, dispatch] = useWorkspace();
  const [ticked, setTicked] = useState<Merging["ticked"]>(new Map());
  const [merged, setMerged] = useState<Spelling[]>();
  const notice = useNotice();
  const step = replacing(setup.clean ?? [], column.name);
  const replaced = useMemo(() => new Map(step?.values.map(({ from, to }) => [from, to])), [step]);
  if (column.category !== "text") return [undefined, undefined];

  const clear = (): void => setTicked(new Map());
  function flip(spellings: Spelling[]): void {
    const next = new Map(ticked);
    const wereTicked = spellings.every(({ value }) => ticked.has(value));
    for (const spelling of spellings)
      if (wereTicked) next.delete(spelling.value);
      else next.set(spelling.value, spelling);
    setTicked(next);
  }
  function start(spellings: Spelling[]): void {
    setMerged((ticked.size > 0 ? [...ticked.values()] : spellings).toSorted((a, b) => b.count - a.count));
  }
  function merge(values: string[], into: string): void {
    dispatch({
      type: "setup-changed",
      change: { clean: withMerge(setup.clean ?? [], column.name, values, into) },
    });
    notice(
      `Added ${counted(values.filter((value) => value !== into).length, "replacement")} to the recipe on Clean.`,
    );
    clear();
    setMerged(undefined);
  }

  return [
    { ticked, replaced, flip, clear, start },
    merged && (
      <MergeDialog spellings={merged} report={report} onMerge={merge} onClose={() => setMerged(undefined)} />
    ),
  ];
}
