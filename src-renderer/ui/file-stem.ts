import type { SourceDescription } from "../../src-shared/schema/source.ts";

/** Letters only, so that a folder such as `sales.2024` or `feed.v2` keeps its whole name. */
const EXTENSION = /\.[a-z]+(\.gz|\.zst)?$/i;

/** The source's name as the start of a new file's name. */
export function fileStem({ name }: Pick<SourceDescription, "name">): string {
  return name.replace(EXTENSION, "").replace(/[\\/:*?"<>|]/g, "") || "data";
}

const MOST_CHARACTERS = 60;

/** Any title as part of a file's name: "Mixed spellings: item" gives "mixed-spellings-item". */
export function fileWords(title: string): string | undefined {
  return title
    .toLowerCase()
    .slice(0, MOST_CHARACTERS)
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
}
