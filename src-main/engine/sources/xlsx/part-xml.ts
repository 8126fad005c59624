import { Parser } from "saxen";

export type Attributes = Record<string, string | undefined>;

/** They hear only of the elements in the namespace of the part's root, and by their names without a prefix. */
export interface XmlHandlers {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** saxen renames each namespace's prefix to the one given here, whatever the file calls it. */
const PREFIXES = {
  "http://schemas.openxmlformats.org/spreadsheetml/2006/main": "transitional",
  "http://purl.oclc.org/ooxml/spreadsheetml/main": "strict",
  "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
};
/** What a writer offers to readers that know none of its extensions. */
const FALLBACK = new Set(["mc:AlternateContent", "mc:Fallback"]);

/** An extension is passed over with all that it holds, since it may reuse a name such as `workbookPr`. */
export function parserFor(handlers: XmlHandlers): Parser {
  let rootPrefix: string | undefined;
  let extensionDepth = 0;
  const ownName = (name: string): string | null => {
    const start = name.indexOf(":") + 1;
    rootPrefix ??= name.slice(0, start);
    return start === rootPrefix.length && name.startsWith(rootPrefix) ? name.slice(start) : null;
  };
  return new Parser()
    .ns(PREFIXES)
    .on("openTag", (name, attributes) => {
      const own = extensionDepth === 0 ? ownName(name) : null;
      if (own !== null) handlers.open(own, attributes);
      else if (extensionDepth > 0 || !FALLBACK.has(name)) extensionDepth++;
    })
    .on("closeTag", (name) => {
      if (extensionDepth > 0) extensionDepth--;
      else if (!FALLBACK.has(name)) handlers.close?.(name.slice(rootPrefix?.length));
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
