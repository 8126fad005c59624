import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { KEEP_QUERIES_DAYS } from "../../../src-shared/checks/query-life.ts";
import { DEFAULT_SAMPLE } from "../../../src-shared/sampling.ts";
import type { Settings } from "../../../src-shared/schema/settings.ts";
import { appFolders } from "./app-folders.ts";
import { setAside } from "./set-aside.ts";
import { writeTextFile } from "./write-file.ts";

export const DEFAULT_SETTINGS: Settings = {
  theme: "system",
  opensOn: "findings",
  sampleRows: DEFAULT_SAMPLE.rows,
  cacheBudget: 256 * 1024 ** 2,
  memoryLimit: null,
  keepQueriesDays: KEEP_QUERIES_DAYS,
  localCopyLimit: 2 * 1024 ** 3,
  instanceMetadata: false,
  awsProfile: null,
  requesterPays: false,
  stallSeconds: 30,
};

function settingsFile(): string {
  return join(appFolders().config, "settings.json");
}

export async function loadSettings(): Promise<Settings> {
  return { ...DEFAULT_SETTINGS, ...(await savedSettings()) };
}

export async function changeSettings(change: Partial<Settings>): Promise<void> {
  const text = JSON.stringify({ version: 1, ...(await savedSettings()), ...change }, null, 2);
  await mkdir(dirname(settingsFile()), { recursive: true });
  await writeTextFile({ path: settingsFile(), replace: true }, `${text}\n`);
}

async function savedSettings(): Promise<Partial<Settings>> {
  const file = settingsFile();
  if (!existsSync(file)) return {};
  const { parseSettings } = await import("./settings-text.ts");
  try {
    return parseSettings(await readFile(file));
  } catch {
    await setAside(file, "The settings file was damaged, so the defaults apply");
    if (existsSync(file)) throw new AssayError("bad-request", `${file} is not valid. Correct or delete it.`);
    return {};
  }
}
