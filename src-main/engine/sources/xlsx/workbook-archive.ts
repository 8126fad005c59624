import { Parser } from "saxen";
import yauzl from "yauzl";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatBytes } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { badSource, damaged } from "../source-errors.ts";

const PIECE_BYTES = 256 * 1024;

export type Attributes = Record<string, string | undefined>;

/** Element names come without their namespace prefix. */
export interface XmlHandlers {
  open(name: string, attributes: () => Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

/** The zip archive that a workbook is. */
export interface Archive {
  has(part: string): boolean;
  /** Parses a part, pausing after each piece with the share of it that is done. A missing part is empty. */
  pieces(part: string, handlers: XmlHandlers): AsyncGenerator<number>;
  parse(part: string, handlers: XmlHandlers): Promise<void>;
}

export async function withArchive<T>(
  job: Job,
  file: LocalFile,
  work: (archive: Archive) => Promise<T>,
): Promise<T> {
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(file.path, { autoClose: false, lazyEntries: true });
    return await work(archiveOf(job, zip, await listParts(file, zip)));
  } catch (error) {
    throw damaged(file.name, "an Excel workbook", error);
  } finally {
    zip?.close();
  }
}

/** yauzl fails a part that unpacks past its stated size, so the stated sizes can be trusted. */
async function listParts(file: LocalFile, zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  const parts = new Map<string, yauzl.Entry>();
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw badSource(`${file.name} has a password. Save a copy without one.`);
    parts.set(entry.fileName.toLowerCase(), entry);
    bytes += entry.uncompressedSize;
  }
  if (bytes <= LIMITS.workbookBytes) return parts;
  throw new AssayError(
    "over-limit",
    `${file.name} unpacks to ${formatBytes(bytes)}, and the limit for a workbook is ${formatBytes(LIMITS.workbookBytes)}. Save the sheet as CSV.`,
  );
}

function archiveOf(job: Job, zip: yauzl.ZipFile, parts: Map<string, yauzl.Entry>): Archive {
  async function* pieces(part: string, handlers: XmlHandlers): AsyncGenerator<number> {
    const entry = parts.get(part.toLowerCase());
    if (entry === undefined) return;
    const parser = parserFor(handlers);
    const decoder = new TextDecoder();
    let done = 0;
    for await (const bytes of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      job.stopIfCancelled();
      parser.write(decoder.decode(bytes, { stream: true }));
      done += bytes.length;
      if (done % PIECE_BYTES < bytes.length) yield done / entry.uncompressedSize;
    }
    parser.end();
    yield 1;
  }
  return {
    has: (part) => parts.has(part.toLowerCase()),
    pieces,
    async parse(part, handlers) {
      const reading = pieces(part, handlers);
      while (!(await reading.next()).done);
    },
  };
}

function parserFor(handlers: XmlHandlers): Parser {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  return new Parser()
    .on("openTag", (name, attributes) => {
      handlers.open(local(name), attributes);
    })
    .on("closeTag", (name) => handlers.close?.(local(name)))
    .on("text", (text) => handlers.text?.(decodeEntities(text)))
    .on("cdata", (text) => handlers.text?.(text));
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
