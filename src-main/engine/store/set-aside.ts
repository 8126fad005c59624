import { renameWhenFree } from "./rename-when-free.ts";

let tell: (message: string) => void = (message) => console.error(message);

/** Whoever has a window says it there. Otherwise it goes to standard error. */
export function onSetAside(listener: (message: string) => void): void {
  tell = listener;
}

/** Moves a damaged file of Assay's own out of the way, so that it is never overwritten, and says where it went. */
export async function setAside(file: string, fault: string): Promise<void> {
  const aside = `${file}.damaged-${Date.now()}`;
  await renameWhenFree(file, aside).then(
    () => tell(`${fault}. It is kept as ${aside}.`),
    () => undefined,
  );
}
