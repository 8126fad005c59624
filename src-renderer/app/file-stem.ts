import type { SourceDescription } from "../../src-shared/schema/source.ts";

/** The source's name as the start of a new file's name. */
export function fileStem({ name }: Pick<SourceDescription, "name">): string {
  return name.replace(/\.\w+(\.gz|\.zst)?$/i, "").replace(/[\\/:*?"<>|]/g, "") || "data";
}
