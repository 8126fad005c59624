import { DatabaseError } from "../db/database-error.ts";

interface Asker<Answer> {
  col: number;
  resolve: (answer: Answer | Promise<Answer>) => void;
}

/** Gathers the columns of one table that ask the same question in one turn of the event loop, and answers them in one query. */
export class Together {
  private readonly gathering = new Map<string, unknown[]>();

  ask<Answer>(question: string, col: number, run: (cols: number[]) => Promise<Answer[]>): Promise<Answer> {
    const askers = (this.gathering.get(question) ?? []) as Asker<Answer>[];
    if (askers.length === 0) {
      this.gathering.set(question, askers);
      setImmediate(() => {
        this.gathering.delete(question);
        const answers = eachOrAlone(askers, (some) => run(some.map((asker) => asker.col)));
        askers.forEach((asker, at) => asker.resolve(answers[at] as Promise<Answer>));
      });
    }
    return new Promise((resolve) => askers.push({ col, resolve }));
  }
}

/** One answer for each item, from one call. One item's bad data must not fail the others, so after that each goes alone. */
export function eachOrAlone<Item, Answer>(
  items: readonly Item[],
  run: (items: readonly Item[]) => Promise<Answer[]>,
): Promise<Answer>[] {
  const together = run(items);
  return items.map((item, at) =>
    together.then(
      (answers) => answers[at] as Answer,
      async (error: unknown) => {
        if (items.length === 1 || !(error instanceof DatabaseError)) throw error;
        return (await run([item]))[0] as Answer;
      },
    ),
  );
}
