import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Settings } from "../../../src-shared/schema/settings.ts";
import { appFolders } from "./app-folders.ts";
import { writeTextFile } from "./write-file.ts";

const DEFAULTS: Settings = { localCopyLimit: 2 * 1024 ** 3, instanceMetadata: false, stallSeconds: 30 };

function settingsFile(): string {
  return join(appFolders().config, "settings.json");
}

export async function loadSettings(): Promise<Settings> {
  return { ...DEFAULTS, ...(await savedSettings()) };
}

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  const text = JSON.stringify({ ...(await savedSettings()), ...change }, null, 2);
  await mkdir(dirname(settingsFile()), { recursive: true });
  await writeTextFile({ path: settingsFile(), replace: true, sources: [] }, `${text}\n`);
}

async function savedSettings(): Promise<Partial<Settings>> {
  const text = await readFile(settingsFile(), "utf8").catch(() => null);
  if (text === null) return {};
  const { settingsSchema } = await import("../../../src-shared/schema/settings.ts");
  try {
    return settingsSchema.parse(JSON.parse(text));
  } catch {
    throw new AssayError(
      "bad-request",
      `${settingsFile()} is not valid. It may hold localCopyLimit (bytes), instanceMetadata (true or false) and stallSeconds. Correct or delete it.`,
    );
  }
}
