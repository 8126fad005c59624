import { TextDecoder } from "node:util";
import { crc32 } from "node:zlib";
import yauzl from "yauzl";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatBytes } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { damaged, hasPassword } from "../source-errors.ts";
import { encodingOf, parserFor, type XmlHandlers } from "./part-xml.ts";

const PIECE_BYTES = 256 * 1024;

/** The zip archive that a workbook is. */
export interface Archive {
  parts: string[];
  /** Of all its parts, unpacked. */
  bytes: number;
  has(part: string): boolean;
  /** Parses a part, pausing after each piece with the share of it that is done. A missing part is empty. */
  pieces(part: string, handlers: XmlHandlers): AsyncGenerator<number>;
  parse(part: string, handlers: XmlHandlers): Promise<void>;
  /** A part's checksum is tested at its end, so a read that will stop early asks for this first. */
  verify(part: string): Promise<void>;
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
    throw damaged(
      file.name,
      /\.ods$/i.test(file.name) ? "an OpenDocument workbook" : "an Excel workbook",
      error,
    );
  } finally {
    zip?.close();
  }
}

/** yauzl fails a part that unpacks past its stated size, so the stated sizes can be trusted. */
async function listParts(file: LocalFile, zip: yauzl.ZipFile): Promise<Map<string, yauzl.Entry>> {
  const parts = new Map<string, yauzl.Entry>();
  for await (const entry of zip.eachEntry()) {
    if (entry.isEncrypted()) throw hasPassword(file.name);
    parts.set(entry.fileName.toLowerCase(), entry);
  }
  const bytes = unpackedBytes(parts);
  if (bytes <= LIMITS.workbookBytes) return parts;
  throw new AssayError(
    "over-limit",
    `${file.name} unpacks to ${formatBytes(bytes)}, and the limit for a workbook is ${formatBytes(LIMITS.workbookBytes)}. Save the sheet as CSV.`,
  );
}

function unpackedBytes(parts: Map<string, yauzl.Entry>): number {
  return [...parts.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
}

function archiveOf(job: Job, zip: yauzl.ZipFile, parts: Map<string, yauzl.Entry>): Archive {
  /** yauzl tests a part's size, and leaves its checksum to the caller. */
  async function* checkedBytes(entry: yauzl.Entry): AsyncGenerator<Buffer> {
    let checksum = 0;
    for await (const bytes of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      job.stopIfCancelled();
      checksum = crc32(bytes, checksum);
      yield bytes;
    }
    if (checksum !== entry.crc32) throw new Error(`${entry.fileName} does not match its checksum.`);
  }

  async function* pieces(part: string, handlers: XmlHandlers): AsyncGenerator<number> {
    const entry = parts.get(part.toLowerCase());
    if (entry === undefined) return;
    const parser = parserFor(handlers);
    let decoder: TextDecoder | undefined;
    let done = 0;
    for await (const bytes of checkedBytes(entry)) {
      decoder ??= new TextDecoder(encodingOf(bytes), { fatal: true });
      parser.write(decoder.decode(bytes, { stream: true }));
      done += bytes.length;
      // The last rows wait for the checksum.
      if (done % PIECE_BYTES < bytes.length && done < entry.uncompressedSize)
        yield done / entry.uncompressedSize;
    }
    parser.end();
    yield 1;
  }
  return {
    parts: [...parts.keys()],
    bytes: unpackedBytes(parts),
    has: (part) => parts.has(part.toLowerCase()),
    pieces,
    parse: (part, handlers) => drain(pieces(part, handlers)),
    async verify(part) {
      const entry = parts.get(part.toLowerCase());
      if (entry !== undefined) await drain(checkedBytes(entry));
    },
  };
}

async function drain(reading: AsyncGenerator): Promise<void> {
  while (!(await reading.next()).done);
}
