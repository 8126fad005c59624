import { dirname, relative, resolve, sep } from "node:path";
import { Document } from "yaml";
import { AssayError } from "../../../src-shared/assay-error.ts";
import type { OtherTable } from "../../../src-shared/schema/checks.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { withDraft } from "./draft-comments.ts";
import { readSmallFile } from "./read-small-file.ts";
import { parseSetupYaml, toSetup, type SetupYaml } from "./setup-yaml.ts";
import { updateYaml } from "./update-yaml.ts";
import { writeTextFile, type Target } from "./write-file.ts";

const MOST_BYTES = 2 * 1024 ** 2;

export async function loadSetup(path: string): Promise<Setup> {
  return withPaths(toSetup(await readSetupYaml(path)), (written) => resolve(dirname(path), written));
}

/** Keeps the comments and layout of the file at the target, or else of the one at `from`, and adds those of a suggested `draft`. */
export async function saveSetup(setup: Setup, target: Target, from?: string, draft?: string): Promise<void> {
  const document = (await earlierDocument(target.path)) ?? (await earlierDocument(from)) ?? new Document();
  const portable = withPaths(setup, (full) => relative(dirname(target.path), full).replaceAll(sep, "/"));
  // Through JSON, to drop the keys that are undefined.
  const value = JSON.parse(JSON.stringify(portable)) as Setup;
  if (draft !== undefined) withDraft(document, value, parseSetupYaml("The draft", draft).document);
  updateYaml(document, value);
  await writeTextFile(target, document.toString({ lineWidth: 0 }));
}

/** A setup in use holds full paths, and its file holds them relative to itself. */
function withPaths(setup: Setup, convert: (path: string) => string): Setup {
  if (setup.tables === undefined) return setup;
  const converted = (path: string): string => (path.includes("://") ? path : convert(path));
  const tables = Object.entries(setup.tables).map(([name, table]): [string, OtherTable] => [
    name,
    typeof table === "string" ? converted(table) : { ...table, location: converted(table.location) },
  ]);
  return { ...setup, tables: Object.fromEntries(tables) };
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
