import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isNode, isPair, isScalar, isSeq, type YAMLMap, type YAMLSeq } from "yaml";
import { MEANT_WHEN_EMPTY } from "../../../src-shared/empty-sections.ts";
import { matchItems } from "./match-items.ts";
import { parseSetupYaml } from "./setup-yaml.ts";
import { endOf, entryLines, indentOf, isBlock, startOf, switchedOffRules } from "./yaml-lines.ts";

interface Source {
  text: string;
  document: Document;
}

/** One entry of the new collection. `from` is its place in the old one. */
interface Entry {
  from: number | undefined;
  key?: string;
  value: unknown;
}

/** An alias shows that it no longer fits only once its anchor has changed, which takes another pass. */
const MOST_PASSES = 4;
const UNREADABLE = Symbol("an alias with no anchor");

/** Makes YAML hold `value` by editing its text, so that all that does not differ stays byte for byte. */
export function updateYaml(written: string, value: object): string {
  let text = written === "" || written.endsWith("\n") ? written : `${written}\n`;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const source = parsed(text);
    if (!source) break;
    const root = source.document.contents;
    if (root === null) return Object.keys(value).length === 0 ? text : text + blockText(value, 0);
    const wanted = { ...emptySections(source), ...value };
    if (isDeepStrictEqual(valueOf(source, root) ?? {}, wanted)) return pass === 0 ? written : text;
    const next = edited(source, root, wanted, 0, text.length);
    if (next === undefined) break;
    text = next;
  }
  // A layout that cannot be edited in place is written anew, below its comments.
  return (written.match(/^ *#.*\n/gm)?.join("") ?? "") + blockText(value, 0);
}

function parsed(text: string): Source | undefined {
  try {
    return { text, document: parseSetupYaml("The setup", text).document };
  } catch {
    return undefined;
  }
}

/** As a setup reads it: a key with nothing after it is not set. */
function valueOf({ document }: Source, node: unknown): unknown {
  try {
    return isNode(node) ? node.toJS(document, { reviver: (_key, value) => value ?? undefined }) : undefined;
  } catch {
    return UNREADABLE;
  }
}

/** The window drops an empty section that means nothing, which is no change of the user's. */
function emptySections(source: Source): object {
  const sections = Object.entries(valueOf(source, source.document.contents) ?? {});
  return Object.fromEntries(
    sections.filter(
      ([key, value]) => !MEANT_WHEN_EMPTY.includes(key) && ["[]", "{}"].includes(JSON.stringify(value)),
    ),
  );
}

function blockText(value: unknown, indent: number): string {
  const text = new Document(value, { aliasDuplicateObjects: false }).toString({ lineWidth: 0 });
  return text.replace(/^(?=.)/gm, " ".repeat(indent));
}

/** On one line, and safe between brackets. */
function inlineText(value: unknown): string {
  const document = new Document([value], { flow: true, aliasDuplicateObjects: false });
  const text = document.toString({ lineWidth: 0 }).trim().slice(1, -1).trim();
  return text.includes("\n") ? JSON.stringify(value) : text;
}

/** The text from `start` to `end`, with `node` holding `value`. Undefined if its whole entry must be written anew. */
function edited(
  source: Source,
  node: unknown,
  value: unknown,
  start: number,
  end: number,
): string | undefined {
  const { text } = source;
  if (isDeepStrictEqual(valueOf(source, node), value)) return text.slice(start, end);
  const around = (from: number, to: number, middle: string): string =>
    text.slice(start, from) + middle + text.slice(to, end);
  const entries = entriesOf(source, node, value);
  if (isBlock(node)) {
    if (!entries || (entries.length === 0 && node !== source.document.contents)) return undefined;
    const lines = entryLines(text, node);
    return around(lines[0]?.lead ?? start, lines.at(-1)?.end ?? end, editedBlock(source, node, entries));
  }
  const [from, to] = [startOf(node), endOf(node)];
  if (entries && (isMap(node) || isSeq(node)))
    return node.items.length === 0 ? undefined : around(from, to, editedFlow(source, node, entries));
  if (from === to || text[to - 1] === "\n") return undefined;
  const isQuoted = isScalar(node) && typeof value === "string" && text[from] === '"';
  return around(from, to, isQuoted ? JSON.stringify(value) : inlineText(value));
}

/** Undefined unless the node and the value are the same kind of collection. */
function entriesOf(source: Source, node: unknown, value: unknown): Entry[] | undefined {
  if (isSeq(node) && Array.isArray(value)) {
    const before = node.items.map((item) => valueOf(source, item));
    return matchItems(before, value).map((from, at) => ({ from, value: value[at] as unknown }));
  }
  if (!isMap(node) || typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const values = new Map<string, unknown>(Object.entries(value));
  const kept = node.items.flatMap((pair, from): Entry[] => {
    const key = String(pair.key);
    return values.has(key) || valueOf(source, pair.value) === undefined
      ? [{ from, key, value: values.get(key) }]
      : [];
  });
  const added = [...values].filter(([name]) => !kept.some(({ key }) => key === name));
  return [...kept, ...added.map(([key, each]) => ({ from: undefined, key, value: each }))];
}

function alone({ key, value }: Entry): unknown {
  return key === undefined ? [value] : { [key]: value };
}

function editedItem(
  source: Source,
  item: unknown,
  entry: Entry,
  start: number,
  end: number,
): string | undefined {
  return edited(source, isPair(item) ? item.value : item, entry.value, start, end);
}

function editedBlock(source: Source, block: YAMLMap | YAMLSeq, entries: Entry[]): string {
  const { text } = source;
  const indent = indentOf(text, block);
  const lines = entryLines(text, block);
  const kept = new Map<number | undefined, string>();
  // The comments that outlive a removed entry wait here for the next one.
  let left = "";
  for (const [at, { lead, start, end }] of lines.entries()) {
    const gap = text.slice(lines[at - 1]?.end ?? lead, lead);
    const comments = text.slice(lead, start);
    const entry = entries.find(({ from }) => from === at);
    if (entry) {
      const body =
        editedItem(source, block.items[at], entry, start, end) ??
        text.slice(start, start + indent) + rewritten(text.slice(start, end), entry, indent).slice(indent);
      kept.set(at, left + gap + comments + body);
      left = "";
    } else {
      const headsFile = at === 0 && block === source.document.contents && comments !== "";
      left += headsFile ? `${comments}\n` : gap.includes("#") ? gap : "";
      left += switchedOffRules(text.slice(start, end));
    }
  }
  const parts = entries.map((entry) => kept.get(entry.from) ?? blockText(alone(entry), indent));
  const first = lines[0]?.start ?? 0;
  return withMargin(parts.join("") + left, text.slice(first, first + indent));
}

/** An entry written anew keeps the comments that it held. */
function rewritten(old: string, entry: Entry, indent: number): string {
  const remark = /^[^\n"']*?( +#.*)/.exec(old)?.[1] ?? "";
  const fresh = blockText(alone(entry), indent).replace("\n", () => `${remark}\n`);
  return fresh + (old.match(/(?<=\n) *#.*\n/g)?.join("") ?? "");
}

/** The dash of a list item stands before its first key, whichever that now is. */
function withMargin(lines: string, margin: string): string {
  if (margin.trim() === "") return lines;
  const first = lines.search(/^ *[^\s#]/m);
  return lines.slice(0, first) + margin + lines.slice(first + margin.length);
}

function editedFlow(source: Source, flow: YAMLMap | YAMLSeq, entries: Entry[]): string {
  const { text } = source;
  const items: unknown[] = flow.items;
  const close = endOf(flow) - 1;
  // An anchor or a tag stands before the range of its node.
  const starts = items.map((item, at) => {
    const from = at === 0 ? startOf(flow) + 1 : endOf(items[at - 1]);
    return from + (/^([\s,]|#.*)*/.exec(text.slice(from, startOf(item)))?.[0].length ?? 0);
  });
  const after = (at: number): string => text.slice(endOf(items[at]), starts[at + 1] ?? close);
  const tail = after(items.length - 1);
  const parts = entries.map((entry, at) => {
    const { from } = entry;
    const fresh = inlineText(alone(entry)).slice(1, -1).trim();
    const isLast = at === entries.length - 1;
    const ending = tail.includes("#") ? tail.slice(tail.lastIndexOf("\n")) : tail;
    if (from === undefined) return fresh + (isLast ? ending : ", ");
    const body = editedItem(source, items[from], entry, starts[from] ?? 0, endOf(items[from])) ?? fresh;
    const own = after(from);
    const wasLast = from === items.length - 1;
    if (isLast) return body + (wasLast || own.includes("#") ? own : ending);
    if (!wasLast) return body + own;
    return own.includes("#") ? `${body},${own.replace(/^\s*,/, "")}  ` : `${body}, `;
  });
  return text.slice(startOf(flow), starts[0]) + parts.join("") + text.slice(close, close + 1);
}
