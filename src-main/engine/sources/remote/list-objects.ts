import { createHash } from "node:crypto";
import { posix } from "node:path";
import { unescape } from "node:querystring";
import type { Address } from "../../../../src-shared/address.ts";
import { assertFileCount, inNameOrder, isPassedOver, versionedTable } from "../locations/list-folder.ts";
import { isPattern } from "../locations/match-pattern.ts";
import { RemoteFault } from "../source-errors.ts";
import type { Store, StoredObject } from "./store.ts";
import { request, type Located, type Patience } from "./transfer.ts";

export interface RemoteObject extends StoredObject, Located {
  /** Relative to the prefix that the source's objects share. */
  name: string;
  /** The address that led to it, safe to show. */
  location: string;
  named: boolean;
  /** What its files on this machine are called. Made of hashes, so no key can lead anywhere or tell anything. */
  id: string;
}

export interface Place {
  address: Address;
  store: Store;
}

/** The objects at the addresses, in the order given and by name within each. */
export async function listObjects(places: Place[], patience: Patience): Promise<RemoteObject[]> {
  const byId = new Map<string, RemoteObject>();
  let shared: string | undefined;
  for (const place of places) {
    const { store, address } = place;
    const { root, objects, named } = await objectsAt(place, patience);
    const base = `${address.scheme}://${address.host}/`;
    shared ??= base + root;
    while (!(base + root).startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
    for (const object of objects) {
      const id = `${hash([store.identity, object.key])}-${hash([object.version, object.bytes])}`;
      const located = { store, address: base + object.key, location: address.shown };
      byId.set(id, { ...object, ...located, name: "", named, id });
    }
  }
  assertFileCount("The list", byId.size);
  return [...byId.values()].map((object) => {
    const name = object.address.slice(shared?.length) || posix.basename(object.address);
    return { ...object, name: object.store.list ? name : unescape(name) };
  });
}

function hash(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);
}

async function objectsAt(
  place: Place,
  patience: Patience,
): Promise<{ root: string; objects: StoredObject[]; named: boolean }> {
  const { store, address } = place;
  const { key, shown } = address;
  let single: StoredObject | RemoteFault | undefined;
  if (!store.list || !/^$|\/$|\*/.test(key)) {
    single = await request({ store, address: shown }, patience, (signal) => store.stat(key, signal)).catch(
      (error: unknown) => {
        // It may be a prefix. If access is refused, the listing's answer says why, and this one does not.
        if (store.list && error instanceof RemoteFault && [400, 401, 403, 404].includes(error.status))
          return error;
        throw error;
      },
    );
  }
  const one = single instanceof Error ? undefined : single;
  const itself = one && { root: folderOf(key), objects: [one], named: true };
  // An empty object often stands for a folder.
  if (itself && (one.bytes !== 0 || !store.list)) return itself;

  const pattern = isPattern(key);
  const root = pattern ? folderOf(key.replace(/[*?[{].*/s, "")) : key.replace(/([^/])$/, "$1/");
  const objects = await listUnder(place, root, patience);
  if (objects.length > 0) return { root, objects, named: false };
  if (itself) return itself;
  if (pattern) throw new RemoteFault(`No object matches ${shown}. Check the pattern.`);
  throw single instanceof Error
    ? single
    : new RemoteFault(`${shown} holds no objects to read. Check the prefix.`);
}

function folderOf(key: string): string {
  return key.slice(0, key.lastIndexOf("/") + 1);
}

async function listUnder(
  { store, address }: Place,
  root: string,
  patience: Patience,
): Promise<StoredObject[]> {
  const { key, shown } = address;
  const matches = isPattern(key) ? await matcher(key.slice(root.length)) : (): boolean => true;
  const objects: StoredObject[] = [];
  const folders = new Set<string>();
  let next: string | undefined;
  do {
    const page = await request({ store, address: shown }, patience, async (signal) =>
      store.list?.(root, next, signal),
    );
    for (const object of page?.objects ?? []) {
      const name = object.key.slice(root.length);
      if (/(^|\/)_delta_log\//.test(name)) throw versionedTable(shown, "a Delta");
      if (/(^|\/)metadata\/[^/]+\.metadata\.json(\.gz)?$/.test(name))
        throw versionedTable(shown, "an Iceberg");
      for (let folder = folderOf(object.key); folder !== ""; folder = folderOf(folder.slice(0, -1)))
        folders.add(folder);
      if (/^$|\/$/.test(name) || name.split("/").some(isPassedOver) || !matches(name)) continue;
      assertFileCount(shown, objects.push(object));
    }
    next = page?.next;
  } while (next);
  const files = objects.filter((object) => object.bytes !== 0 || !folders.has(`${object.key}/`));
  return inNameOrder(files, (object) => object.key);
}

/** As on disk, a pattern that matches a folder takes in all that it holds. */
async function matcher(pattern: string): Promise<(name: string) => boolean> {
  const { default: picomatch } = await import("picomatch");
  const plain = pattern.replace(/\/$/, "").replace(/[()]/g, "\\$&");
  const matches = picomatch(plain.includes("**") ? plain : [plain, `${plain}/**/*`]);
  return (name) => matches(name);
}
