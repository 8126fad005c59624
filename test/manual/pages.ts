import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/project.ts";

export function textOf(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

/** Every page of the manual, by its path from the project's root. */
export const PAGES = ["", "docs/"].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(".md") ? folder + name : [])),
);

export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, captured = ""]) => captured);
}

export function codeBlocks(page: string, language: string): string[] {
  return captures(textOf(page), new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"));
}
