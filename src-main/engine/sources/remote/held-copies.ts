import type { KeptRows } from "../../../../src-shared/schema/rows.ts";
import type { Database } from "../../db/database.ts";
import type { Holdings } from "./holdings.ts";

/** Apart from the rest of this folder, so that a local source loads none of it. */
export const HOLDINGS = new WeakMap<Database, Holdings>();

export function withLocalCopy(database: Database, kept: KeptRows | null): KeptRows | null {
  const localCopyBytes = HOLDINGS.get(database)?.copiedBytes() ?? 0;
  return localCopyBytes === 0 ? kept : { rows: 0, bytes: 0, ...kept, localCopyBytes };
}

export async function releaseLocalCopy(database: Database): Promise<void> {
  await HOLDINGS.get(database)?.release();
}
