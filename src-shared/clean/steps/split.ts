import { defineStep, UNSEEN } from "../define-step.ts";
import { COLUMN } from "../fields.ts";

export const split = defineStep({
  title: "Part cells that ran together",
  fields: [
    COLUMN,
    { kind: "column", key: "into", label: "Move its last word to" },
    { kind: "texts", key: "values", label: "Words to move" },
  ],
  describe: ({ column, into }) => `Move the last word of ${column} to ${into}, where that is missing`,
  effect({ column, into, values }, tools) {
    const words = new Set(values);
    const parts = (text: string): { rest: string; word: string } | null => {
      const found = tools.lastWord(text);
      return found && words.has(found.word) ? found : null;
    };
    return {
      edits: [
        {
          ...{ column, beside: into, only: "value IS NOT NULL AND beside IS NULL" },
          convert: (value) => parts(value)?.rest ?? UNSEEN,
        },
        {
          ...{ column: into, beside: column, only: "value IS NULL AND beside IS NOT NULL" },
          convert: (value, beside) => parts(beside)?.word ?? value,
        },
      ],
    };
  },
});
