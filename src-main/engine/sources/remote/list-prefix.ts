import { assertFileCount, inNameOrder, isPassedOver } from "../locations/list-folder.ts";
import { asGlob, isPattern } from "../locations/match-pattern.ts";
import { TABLE_KINDS, versionedTable, type TableKind } from "../locations/versioned-tables.ts";
import { RemoteFault } from "../source-errors.ts";
import type { Place, StoredObject } from "./store.ts";
import { request, type Patience } from "./transfer.ts";

export function folderOf(key: string): string {
  return key.slice(0, key.lastIndexOf("/") + 1);
}

/** Innermost first, down to the bucket itself, which is "". */
function foldersAbove(key: string): string[] {
  const folder = folderOf(key.replace(/\/$/, ""));
  return key === "" ? [] : [folder, ...foldersAbove(folder)];
}

/** The objects under a prefix or a pattern, and the prefix that they are named from. */
export async function listPrefix(
  place: Place,
  patience: Patience,
): Promise<{ root: string; objects: StoredObject[] }> {
  const { store, address } = place;
  const root = await literalRoot(place, patience);
  const pattern = address.key.slice(root.length);
  const matches = pattern === "" ? (): boolean => true : await matcher(pattern);
  const objects: StoredObject[] = [];
  const folders = new Set<string>();
  const tables = new Map<string, TableKind>();
  let next: string | undefined;
  do {
    const page = await request({ store, address: address.shown }, patience, async (signal) =>
      store.list?.(root, next, signal),
    );
    for (const object of page?.objects ?? []) {
      const name = object.key.slice(root.length);
      noteTable(object.key, tables);
      for (const folder of foldersAbove(`${object.key}.`)) folders.add(folder);
      if (/^$|\/$/.test(name) || name.split("/").some(isPassedOver) || !matches(name)) continue;
      assertFileCount(address.shown, objects.push(object));
    }
    next = page?.next;
  } while (next);
  const files = objects.filter((object) => object.bytes !== 0 || !folders.has(`${object.key}/`));

  const holdsAny = (folder: string, kind: TableKind): boolean =>
    files.some(({ key }) => key.startsWith(folder) && kind.holds(key.slice(folder.length)));
  // The listing shows nothing above its prefix, where a table's root may be.
  const markers = foldersAbove(root).flatMap((folder) =>
    TABLE_KINDS.filter((kind) => holdsAny(folder, kind)).map(({ marker }) => `${folder}${marker}/`),
  );
  const above = await Promise.all(markers.map((marker) => glanceAt(place, marker, patience)));
  for (const { key } of above.flat()) noteTable(key, tables);
  for (const [folder, kind] of tables) {
    if (holdsAny(folder, kind)) throw versionedTable(`${address.scheme}://${address.host}/${folder}`, kind);
  }
  return { root, objects: inNameOrder(files, (object) => object.key) };
}

/** Adds the root of the table that this key gives away, if it does. */
function noteTable(key: string, tables: Map<string, TableKind>): void {
  for (const kind of TABLE_KINDS) {
    const at = `/${key}`.lastIndexOf(`/${kind.marker}/`);
    if (at < 0) continue;
    const name = key.slice(at + kind.marker.length + 1);
    if (!kind.proof || (!name.includes("/") && kind.proof.test(name))) tables.set(key.slice(0, at), kind);
  }
}

/** As on disk, a folder that exists is meant, though its name could be a pattern. */
async function literalRoot(place: Place, patience: Patience): Promise<string> {
  const whole = place.address.key.replace(/([^/])$/, "$1/");
  for (const folder of [whole, ...foldersAbove(whole)]) {
    if (!isPattern(folder) || (await glanceAt(place, folder, patience)).length > 0) return folder;
  }
  return "";
}

/** The first page under a prefix that the user did not ask for, and so may have no right to list. */
async function glanceAt(
  { store, address }: Place,
  prefix: string,
  patience: Patience,
): Promise<StoredObject[]> {
  try {
    const page = await request({ store, address: address.shown }, patience, async (signal) =>
      store.list?.(prefix, undefined, signal),
    );
    return page?.objects ?? [];
  } catch (error) {
    if (error instanceof RemoteFault && [400, 401, 403, 404].includes(error.status)) return [];
    throw error;
  }
}

/** As on disk, a pattern that matches a folder takes in all that it holds. */
async function matcher(pattern: string): Promise<(name: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const glob = asGlob(pattern.replace(/\/$/, ""));
  const matches = picomatch(glob.includes("**") ? glob : [glob, `${glob}/**/*`]);
  return (name) => matches(name);
}
