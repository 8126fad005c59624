import type { Setup } from "../../src-shared/schema/setup.ts";
import { merged } from "./setup-changes.ts";
import { differ } from "./staged-setup.ts";

type Parts = Map<string, unknown>;

/** A group's settings by key, or a list's items by name. Any other value changes as a whole. */
function partsOf(value: unknown = {}): Parts | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (!Array.isArray(value)) return new Map(Object.entries(value));
  const items = value as { name?: string }[];
  const named: Parts = new Map(items.flatMap((item) => (item.name === undefined ? [] : [[item.name, item]])));
  return named.size === items.length ? named : undefined;
}

/** Joins two edits of one setup. Where both changed the same setting, `mine` wins and `clashes` names it. */
export function mergeSetups(base: Setup, mine: Setup, theirs: Setup): { setup: Setup; clashes: string[] } {
  const clashes: string[] = [];

  function join(was: unknown, own: unknown, other: unknown, path: string[]): unknown {
    if (!differ(was, own)) return other;
    if (!differ(was, other) || !differ(own, other)) return own;
    const [before, ours, others] = [was, own, other].map((each) => partsOf(each));
    // A section goes when its last item does, but half of a removed check is no check.
    const isRemoved = path.length > 1 && (own === undefined || other === undefined);
    if (!before || !ours || !others || isRemoved) {
      clashes.push(path.join(" › "));
      return own;
    }
    const parts = [...new Set([...others.keys(), ...ours.keys()])]
      .map((key) => [key, join(before.get(key), ours.get(key), others.get(key), [...path, key])] as const)
      .filter(([, value]) => value !== undefined);
    return Array.isArray(own ?? other) ? parts.map(([, value]) => value) : Object.fromEntries(parts);
  }

  const setup = join(merged(base, {}), merged(mine, {}), merged(theirs, {}), []) as Setup;
  return { setup: merged(setup, {}), clashes };
}

/** What to write over a file that was `base` when it was opened. It refuses rather than erase a change. */
export function withOutsideChanges(base: Setup, mine: Setup, onDisk: Setup): Setup {
  const { setup, clashes } = mergeSetups(base, mine, onDisk);
  if (clashes.length === 0) return setup;
  throw new Error(
    `The file was changed outside this window, and you both changed ${clashes.join(", ")}. ` +
      "Nothing was saved. Save under another name to keep both.",
  );
}
