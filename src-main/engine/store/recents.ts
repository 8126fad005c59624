import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { mayHoldSecret } from "../../../src-shared/address.ts";
import type { Recent } from "../../../src-shared/ipc/contract.ts";
import { appFolders } from "./app-folders.ts";
import { setAside } from "./set-aside.ts";
import { forgetSetups } from "./source-setups.ts";
import { writeTextFile } from "./write-file.ts";

const MOST_RECENTS = 10;
const recentsSchema = z.array(
  z.object({ name: z.string(), locations: z.array(z.string()).min(1), openedAt: z.string() }),
);

function recentsFile(): string {
  return join(appFolders().config, "recents.json");
}

/** The newest first, leaving out those whose files are gone for now. */
export async function listRecents(): Promise<Recent[]> {
  return (await readRecents()).filter(({ locations }) => locations.every(mayExist));
}

/** An address with a password or a query is left out: it may not be stored, and would not open without them. */
export async function addRecent(name: string, locations: string[]): Promise<void> {
  if (locations.some(mayHoldSecret)) return;
  const others = (await readRecents()).filter((other) => other.locations.join("\0") !== locations.join("\0"));
  const recents = [{ name, locations, openedAt: new Date().toISOString() }, ...others].slice(0, MOST_RECENTS);
  await mkdir(dirname(recentsFile()), { recursive: true });
  await writeTextFile({ path: recentsFile(), replace: true, mode: 0o600 }, JSON.stringify(recents, null, 2));
}

/** The setups that the sources last had go too, since a filter or a rule may hold cell values. */
export async function clearRecents(): Promise<void> {
  await Promise.all([rm(recentsFile(), { force: true }), forgetSetups()]);
}

/** Only a read can tell for an address or a pattern. */
export function mayExist(location: string): boolean {
  return /:\/\/|[*?[]/.test(location) || existsSync(location);
}

/** A damaged file is set aside, never overwritten. */
async function readRecents(): Promise<Recent[]> {
  const file = recentsFile();
  const text = await readFile(file, "utf8").catch(() => "[]");
  try {
    return recentsSchema.parse(JSON.parse(text));
  } catch {
    await setAside(file, "The list of recent datasets was damaged");
    return [];
  }
}
