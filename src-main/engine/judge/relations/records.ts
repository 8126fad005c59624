import { counted, listed } from "../../../../src-shared/wording/numbers.ts";
import { tallied, type Draft, type Judge, type Judgement } from "../judge.ts";
import { rowsHold } from "../sentences.ts";

const FEWEST_RUN_TOGETHER = 3;

export const runTogether: Judge = {
  kind: "run-together",
  needs: "values",
  async judge({ measures: { relations } }): Promise<Judgement> {
    if (relations === null) return null;
    const drafts = relations.runTogether.map(
      async ({ selection, rows, column, ending }): Promise<Draft[]> => {
        const ends = await tallied(column, ending);
        // Where such endings also stand beside a filled cell, they are part of the values.
        if (rows < FEWEST_RUN_TOGETHER || rows < 0.9 * ends.rows) return [];
        return [
          {
            ...ends,
            kind: "run-together",
            columns: [selection.column, selection.beside],
            rows,
            summary: `${rowsHold(rows)} no ${selection.beside}, while ${selection.column} ends with a value of ${selection.beside}.`,
            advice:
              "Two cells were run together, as when a separator is lost. Split the last word off again.",
            selection,
          },
        ];
      },
    );
    return (await Promise.all(drafts)).flat();
  },
};

export const conflictingRecords: Judge = {
  kind: "conflicting-records",
  needs: "values",
  judge({ measures: { relations } }): Judgement {
    if (relations === null) return null;
    if (relations.conflicts === null) return [];
    const { selection, rows, byColumn } = relations.conflicts;
    const items = selection.columns
      .map((column, at) => ({
        label: column,
        rows: byColumn[at] ?? 0,
        selection: { ...selection, columns: [column] },
      }))
      .sort((a, b) => b.rows - a.rows);
    const columns = items.map(({ label }) => label);
    return [
      {
        kind: "conflicting-records",
        columns,
        rows,
        summary: `${counted(rows, "row")} share their ${listed(selection.key)} and most other cells with another row, but differ in ${listed(columns)}.`,
        advice:
          "Is one a later version of the other? Decide which to keep: dropping exact duplicates leaves both.",
        evidence: { items },
        selection,
      },
    ];
  },
};
