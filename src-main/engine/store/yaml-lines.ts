import { isCollection, isNode, isPair, type YAMLMap, type YAMLSeq } from "yaml";

/** Where one key or list item of a block lies. Every offset is the start of a line. */
export interface EntryLines {
  /** The start of the comments that speak of it. */
  lead: number;
  start: number;
  end: number;
}

const COMMENT = /^ *#/;
/** A comment that is YAML itself was switched off by its writer, and does not describe its neighbour. */
const SWITCHED_OFF = /^ *#(\s*- |\s{2,}\S|\s*[a-z]\w*:(\s|$))/;
const SWITCHED_OFF_RULE = /^ *# *- .*\n( *# {2,}.*\n)*/gm;

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset) + 1 || text.length;
}

export function isBlock(node: unknown): node is YAMLMap | YAMLSeq {
  return isCollection(node) && !node.flow;
}

export function startOf(item: unknown): number {
  if (isPair(item)) return startOf(item.key);
  return (isNode(item) ? item.range?.[0] : undefined) ?? 0;
}

/** The end of the value itself. The parser's own range for a block takes in the comments after it. */
export function endOf(item: unknown): number {
  if (isPair(item)) return endOf(endOf(item.value) > startOf(item.value) ? item.value : item.key);
  if (isBlock(item)) return endOf(item.items.at(-1));
  return (isNode(item) ? item.range?.[1] : undefined) ?? 0;
}

/** The column of a block's keys or dashes. */
export function indentOf(text: string, block: YAMLMap | YAMLSeq): number {
  const start = startOf(block);
  return start - lineStart(text, start);
}

export function entryLines(text: string, block: YAMLMap | YAMLSeq): EntryLines[] {
  const indent = indentOf(text, block);
  let floor = 0;
  return block.items.map((item, at) => {
    let start = lineStart(text, at === 0 ? startOf(block) : startOf(item));
    // An item's value may begin on a line below its dash.
    while (!isPair(item) && start > floor && text[start + indent] !== "-") start = lineStart(text, start - 1);
    const sharesLine = text.slice(start, start + indent).trim() !== "";
    const lead = sharesLine ? start : leadOf(text, start, floor);
    floor = afterInnerComments(text, lineEnd(text, endOf(item) - 1), indent);
    return { lead, start, end: floor };
  });
}

function leadOf(text: string, start: number, floor: number): number {
  if (start <= floor) return start;
  const above = lineStart(text, start - 1);
  const line = text.slice(above, start);
  return COMMENT.test(line) && !SWITCHED_OFF.test(line) ? leadOf(text, above, floor) : start;
}

function afterInnerComments(text: string, end: number, indent: number): number {
  const next = lineEnd(text, end);
  const line = text.slice(end, next);
  return COMMENT.test(line) && line.indexOf("#") > indent ? afterInnerComments(text, next, indent) : end;
}

/** The rules that were commented out in these lines. */
export function switchedOffRules(lines: string): string {
  return lines.match(SWITCHED_OFF_RULE)?.join("") ?? "";
}
