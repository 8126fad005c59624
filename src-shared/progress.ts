import type { Linkage } from "./schema/linkage.ts";

export interface Progress {
  stage: string;
  readsSource: boolean;
  /** Of this stage, from 0 to 1; null when it cannot be known. */
  fraction: number | null;
  rowsSeen: number | null;
  /** During a fetch, the bytes and objects that have come. */
  fetched?: string;
  /** The linkage figures after a step. */
  soFar?: Linkage;
}
