import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, YAMLMap, type Document } from "yaml";
import type { Setup } from "../../../src-shared/schema/setup.ts";

const RULES = ["key", "columns", "checks"] as const;

/** Gives a document that is about to hold `setup` a draft's comments, where they still speak of what it holds. */
export function withDraft(document: Document, setup: Setup, draft: Document): void {
  if (!isMap(draft.contents)) return;
  const drafted = draft.toJS() as Setup;
  const own = isMap(document.contents) ? document.contents : new YAMLMap();
  document.contents = own;
  // The settings come before the rules, as they do in the draft.
  for (const [name, value] of Object.entries(setup))
    if (!own.has(name) && !RULES.some((rule) => rule === name)) own.add(document.createPair(name, value));
  for (const name of RULES) {
    const pair = draft.contents.items.find(({ key }) => String(key) === name);
    const kept =
      name === "key" ? isDeepStrictEqual(setup.key, drafted.key) : shareARule(setup[name], drafted[name]);
    if (!kept || !isScalar(pair?.key)) continue;
    const heading = own.items.find(({ key }) => String(key) === name)?.key;
    if (isScalar(heading)) heading.commentBefore = joined(heading.commentBefore, pair.key.commentBefore);
    else own.add(pair);
  }
  // Its first lines say that the data passes, which is known only of the draft's own rules.
  if (RULES.every((name) => isDeepStrictEqual(setup[name], drafted[name])))
    document.commentBefore = joined(document.commentBefore, draft.commentBefore);
}

function shareARule(own: object = {}, drafted: object = {}): boolean {
  const [rules = [], suggested = []] = [own, drafted].map((each): unknown[] =>
    Array.isArray(each) ? each : Object.entries(each),
  );
  return suggested.some((rule) => rules.some((each) => isDeepStrictEqual(each, rule)));
}

/** Saving again adds nothing. */
function joined(own: string | null | undefined, added: string | null | undefined): string | null {
  if (!own || !added) return own || added || null;
  return own.includes(added) ? own : `${own}\n${added}`;
}
