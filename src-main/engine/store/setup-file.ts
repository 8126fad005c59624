import { Document } from "yaml";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { readSmallFile } from "./read-small-file.ts";
import { parseSetupYaml, toSetup, type SetupYaml } from "./setup-yaml.ts";
import { updateYaml } from "./update-yaml.ts";
import { writeTextFile, type Target } from "./write-file.ts";

const MOST_BYTES = 2 * 1024 ** 2;

export async function loadSetup(path: string): Promise<Setup> {
  return toSetup(await readSetupYaml(path));
}

/** Keeps the comments and layout of the file at the target, or else of the one at `from`. */
export async function saveSetup(setup: Setup, target: Target, from?: string): Promise<void> {
  const document = (await earlierDocument(target.path)) ?? (await earlierDocument(from)) ?? new Document();
  // Through JSON, to drop the keys that are undefined.
  updateYaml(document, JSON.parse(JSON.stringify(setup)) as object);
  await writeTextFile(target, document.toString({ lineWidth: 0 }));
}

async function earlierDocument(path: string | undefined): Promise<Document | undefined> {
  if (path === undefined) return undefined;
  return (await readSetupYaml(path).catch(() => undefined))?.document;
}

async function readSetupYaml(path: string): Promise<SetupYaml> {
  const text = await readSmallFile(path, "a setup file", MOST_BYTES, (reason) => {
    throw new AssayError("bad-setup", `Cannot read the setup file ${path}: ${reason}`);
  });
  return parseSetupYaml(path, text);
}
