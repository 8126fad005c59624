import { counted, formatBytes, formatCount } from "../wording/numbers.ts";
import { paragraph, styled, table, type Document } from "./document.ts";

export interface CopiedLocation {
  location: string;
  objects: number;
  bytes: number;
  usedAt: string;
  /** An open dataset is reading it, so it cannot be cleared. */
  inUse: boolean;
}

export interface CacheListing {
  format: "assay-cache";
  version: 1;
  folder: string;
  limit: number;
  /** Of every copy, listed or not. */
  bytes: number;
  copies: CopiedLocation[];
  cleared?: { objects: number; bytes: number };
}

export function cacheDocument({ folder, limit, bytes, copies, cleared }: CacheListing): Document {
  return {
    type: "section",
    heading: ["Local copies"],
    blocks: [
      ...(cleared
        ? [paragraph(`Cleared ${counted(cleared.objects, "object")} (${formatBytes(cleared.bytes)}).`)]
        : []),
      ...table(copies, [
        { title: "Location", cell: ({ location }) => styled("code", location) },
        { title: "Objects", figures: true, cell: ({ objects }) => formatCount(objects) },
        { title: "Size", figures: true, cell: (copy) => formatBytes(copy.bytes) },
        {
          title: "Last used (UTC)",
          optional: true,
          cell: ({ usedAt }) => usedAt.slice(0, 16).replace("T", " "),
        },
        { title: "State", cell: ({ inUse }) => (inUse ? "in use" : "") },
      ]),
      paragraph(`${formatBytes(bytes)} of the ${formatBytes(limit)} limit, in`, styled("code", folder)),
    ],
  };
}
