/** As Promise.all, but it waits for the rest before it fails, so that no query outlives the tables it uses. */
export async function allSettled<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Maps with a few items in hand at once, which bounds the memory that their results take. */
export async function mapFewAtOnce<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result>,
  atOnce: number = Infinity,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  await allSettled(
    Array.from({ length: Math.min(items.length, atOnce, 3) }, async () => {
      for (const [index, item] of queue) results[index] = await map(item);
    }),
  );
  return results;
}
