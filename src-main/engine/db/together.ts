import { AssayError } from "../../../src-shared/assay-error.ts";

interface Asked<Item, Result> {
  item: Item;
  resolve: (result: Result | Promise<Result>) => void;
}

const gathering = new WeakMap<object, Map<string, unknown[]>>();

/**
 * Answers in one call of `run` all who ask the same `question` of one `subject` in the same turn of the event
 * loop, `most` at a time. On small tables a query costs more to plan than to run, so columns share theirs.
 */
export function askTogether<Item, Result>(
  subject: object,
  question: string,
  item: Item,
  run: (items: Item[]) => Promise<Result[]>,
  most: number = Infinity,
): Promise<Result> {
  const alone = async (one: Item): Promise<Result> => (await run([one]))[0] as Result;
  if (most <= 1) return alone(item);
  const questions = gathering.get(subject) ?? new Map<string, unknown[]>();
  gathering.set(subject, questions);

  async function answer(group: Asked<Item, Result>[]): Promise<void> {
    if (questions.get(question) === group) questions.delete(question);
    try {
      const results = await run(group.map((asked) => asked.item));
      group.forEach((asked, index) => asked.resolve(results[index] as Result));
    } catch (error) {
      // One column's fault must not fail the others, so each then asks alone.
      const shared = group.length === 1 || error instanceof AssayError;
      for (const asked of group) asked.resolve(shared ? Promise.reject(error as Error) : alone(asked.item));
    }
  }

  let group = questions.get(question) as Asked<Item, Result>[] | undefined;
  if (group === undefined || group.length >= most) {
    const started: Asked<Item, Result>[] = (group = []);
    questions.set(question, started);
    setImmediate(() => void answer(started));
  }
  const joined = group;
  return new Promise((resolve) => joined.push({ item, resolve }));
}
