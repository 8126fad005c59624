import { shownLocation } from "../../../../src-shared/address.ts";
import type { CacheListing, CopiedLocation } from "../../../../src-shared/export/cache-document.ts";
import { loadSettings } from "../../store/settings.ts";
import { LocalCopies, totalBytes, type Copy } from "./local-copies.ts";

/** The copies whose location starts with `from`, the latest used first, once `action` is done. */
export async function manageCopies(action: "list" | "clear", from: string = ""): Promise<CacheListing> {
  const { localCopyLimit } = await loadSettings();
  const copies = new LocalCopies();
  const all = await copies.list();
  const chosen = new Map<Copy, string>();
  for (const copy of all) {
    const location = await copies.locationOf(copy.id);
    if (location.startsWith(shownLocation(from))) chosen.set(copy, location);
  }
  const cleared = action === "clear" ? await copies.remove([...chosen.keys()]) : [];
  for (const copy of cleared) chosen.delete(copy);

  const byLocation = new Map<string, CopiedLocation>();
  for (const [{ bytes, usedAt, inUse }, location] of [...chosen].reverse()) {
    const sum = byLocation.get(location) ?? {
      location,
      objects: 0,
      bytes: 0,
      usedAt: usedAt.toISOString(),
      inUse,
    };
    byLocation.set(location, {
      ...sum,
      objects: sum.objects + 1,
      bytes: sum.bytes + bytes,
      inUse: sum.inUse || inUse,
    });
  }
  return {
    ...{ format: "assay-cache", version: 1, folder: copies.folder, limit: localCopyLimit },
    bytes: totalBytes(all) - totalBytes(cleared),
    copies: [...byLocation.values()],
    ...(action === "clear" && { cleared: { objects: cleared.length, bytes: totalBytes(cleared) } }),
  };
}
