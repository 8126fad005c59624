import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Document, type Node, type YAMLMap, type YAMLSeq } from "yaml";

/** Makes a document hold `value`, changing only what differs, so that comments, order and style stay. */
export function updateYaml(document: Document, value: object): void {
  // YAML ties a comment at the top of a file to the first key, which may be about to go.
  const first = isMap(document.contents) ? document.contents.items[0]?.key : undefined;
  if (isScalar(first) && first.commentBefore && !(String(first) in value)) {
    document.commentBefore = [document.commentBefore, first.commentBefore].filter(Boolean).join("\n");
  }
  document.contents = updated(document, document.contents, value);
}

function updated(document: Document, node: unknown, value: unknown): Node {
  const isObject = typeof value === "object" && value !== null;
  if (isSeq(node) && Array.isArray(value)) return updatedList(document, node, value);
  if (isMap(node) && isObject && !Array.isArray(value))
    return updatedMap(document, node, new Map(Object.entries(value)));
  if (isScalar(node) && node.value === value) return node;
  const fresh = document.createNode(value) as Node;
  if (!isNode(node)) return fresh;
  return Object.assign(fresh, {
    comment: node.comment,
    commentBefore: node.commentBefore,
    spaceBefore: node.spaceBefore,
  });
}

function updatedMap(document: Document, map: YAMLMap, values: Map<string, unknown>): Node {
  if (map.items.length === 0) map.flow = false;
  map.items = map.items.filter(({ key }) => values.has(String(key)));
  for (const [name, value] of values) {
    const pair = map.items.find(({ key }) => String(key) === name);
    if (pair) pair.value = updated(document, pair.value, value);
    else map.items.push(document.createPair(name, value));
  }
  return map;
}

/** An unchanged item keeps its comments wherever it moves, and a changed one if it stays in its place. */
function updatedList(document: Document, list: YAMLSeq, values: unknown[]): Node {
  const unused = new Set(list.items);
  const unchanged = values.map((value) => {
    const same = [...unused].find((item) => isNode(item) && isDeepStrictEqual(item.toJSON(), value));
    unused.delete(same);
    return same;
  });
  const before = list.items;
  list.items = values.map(
    (value, at) => unchanged[at] ?? updated(document, unused.has(before[at]) ? before[at] : null, value),
  );
  return list;
}
