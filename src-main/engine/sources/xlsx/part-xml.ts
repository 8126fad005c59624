import { Parser } from "saxen";

export type Attributes = Record<string, string | undefined>;

/** They hear only of the elements in the namespace of the part's root, and by their names without a prefix. */
export interface XmlHandlers {
  /** By namespace. With these, they hear of every element instead, and its prefix is the one given here. */
  prefixes?: Record<string, string>;
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** What a writer offers to readers that know none of its extensions. */
const FALLBACK = /:(AlternateContent|Fallback)$/;
/** Rows, cells and their parts have names this short. Looking for a namespace on each would slow a sheet by a third. */
const CELL_NAME_LENGTH = 3;

export function parserFor(handlers: XmlHandlers): Parser {
  return handlers.prefixes ? prefixedParser(handlers, handlers.prefixes) : rootNamespaceParser(handlers);
}

/** By the namespaces that the root declares. saxen's own way looks for them on every element, which is far slower. */
function prefixedParser(handlers: XmlHandlers, prefixes: Record<string, string>): Parser {
  let unusual: Map<string, string> | undefined;
  const renamed = (name: string): string =>
    unusual?.size ? name.replace(/^[^:]*(?=:)/, (prefix) => unusual?.get(prefix) ?? prefix) : name;
  const renamedKeys = (attributes: Attributes): Attributes =>
    Object.fromEntries(Object.entries(attributes).map(([key, value]) => [renamed(key), value]));
  return new Parser()
    .on("openTag", (name, attributes) => {
      unusual ??= new Map(
        Object.entries(attributes()).flatMap(([key, namespace]) => {
          const [own, usual] = [key.replace("xmlns:", ""), prefixes[namespace]];
          return usual === undefined || usual === own ? [] : [[own, usual] as const];
        }),
      );
      handlers.open(renamed(name), unusual.size > 0 ? () => renamedKeys(attributes()) : attributes);
    })
    .on("closeTag", (name) => handlers.close?.(renamed(name)))
    .on("text", (text) => handlers.text?.(decodeEntities(withLineFeeds(text))))
    .on("cdata", (text) => handlers.text?.(withLineFeeds(text)));
}

/** An extension is passed over with all that it holds, since it may reuse a name such as `workbookPr`. */
function rootNamespaceParser(handlers: XmlHandlers): Parser {
  const namespaces = new Map<string, string | undefined>();
  let root: string | undefined | null = null;
  let extensionDepth = 0;
  const isOwn = (name: string, start: number, attributes: () => Attributes): boolean => {
    const declaration = start === 0 ? "xmlns" : `xmlns:${name.slice(0, start - 1)}`;
    if (root === null) {
      for (const [key, value] of Object.entries(attributes())) namespaces.set(key, value);
      root = namespaces.get(declaration);
    }
    const declared = name.length - start > CELL_NAME_LENGTH ? attributes()[declaration] : undefined;
    return (declared ?? namespaces.get(declaration)) === root && (start === 0 || root !== undefined);
  };
  return new Parser()
    .on("openTag", (name, attributes) => {
      const start = name.indexOf(":") + 1;
      if (extensionDepth === 0 && isOwn(name, start, attributes))
        handlers.open(name.slice(start), attributes);
      else if (extensionDepth > 0 || !FALLBACK.test(name)) extensionDepth++;
    })
    .on("closeTag", (name) => {
      const start = name.indexOf(":") + 1;
      if (extensionDepth > 0) extensionDepth--;
      else if (start === 0 || !FALLBACK.test(name)) handlers.close?.(name.slice(start));
    })
    .on("text", (text) => {
      if (extensionDepth === 0) handlers.text?.(decodeEntities(withLineFeeds(text)));
    })
    .on("cdata", (text) => {
      if (extensionDepth === 0) handlers.text?.(withLineFeeds(text));
    });
}

/** In XML every line break is a line feed. A carriage return that is meant is written as an entity. */
function withLineFeeds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** By XML's rule: a byte order mark, else the declaration, else UTF-8. */
export function encodingOf(start: Buffer): string {
  const head = start.toString("latin1", 0, 100);
  if (head.startsWith("\xff\xfe")) return "utf-16le";
  if (head.startsWith("\xfe\xff")) return "utf-16be";
  // A declaration that is legible as single bytes cannot be true in saying UTF-16.
  return /^<\?xml[^>]*encoding=["'](?!utf-16)([\w-]+)/i.exec(head)?.[1] ?? "utf-8";
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** saxen's own decoder cuts characters past U+FFFF, such as emoji. */
export function decodeEntities(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(
    /&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g,
    (_all, name?: string, code?: string) =>
      name === undefined ? String.fromCodePoint(Number(`0${code ?? ""}`)) : (ENTITIES[name] ?? ""),
  );
}
