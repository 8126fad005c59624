import { createHash } from "node:crypto";
import type { Structure } from "../source.ts";

export interface FoundFile {
  /** Where its bytes are on this machine. */
  path: string;
  /** Relative to the folder that the source's files share, with `/` between folders. */
  name: string;
  bytes: number;
  /** Changes when its content does. */
  version: string;
  /** True when the user gave this very file, and not a folder or pattern that holds it. */
  named: boolean;
  /** True when `path` is a private copy, which is of no use to the user. */
  copy: boolean;
}

/** What locations stand for. Reading starts from this, wherever the files came from. */
export interface FoundFiles {
  name: string;
  locations: string[];
  files: FoundFile[];
  /** Folders and links that could not be followed. */
  limits: Structure["limits"];
}

export function fingerprintOf(found: FoundFiles): string {
  const hash = createHash("sha256").update(JSON.stringify(found.locations));
  for (const file of found.files) hash.update(JSON.stringify([file.name, file.bytes, file.version]));
  return hash.digest("hex").slice(0, 32);
}
