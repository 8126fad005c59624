import { rename } from "node:fs/promises";

/** Moves a damaged file of Assay's own out of the way, so that it is never overwritten, and says where it went. */
export async function setAside(file: string, what: string): Promise<string | undefined> {
  const aside = `${file}.damaged-${Date.now()}`;
  return rename(file, aside).then(
    () => {
      console.error(`${what} was damaged. It is kept as ${aside}.`);
      return aside;
    },
    () => undefined,
  );
}
