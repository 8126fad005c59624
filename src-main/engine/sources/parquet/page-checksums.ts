import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { counted, formatBytes } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import { quotePath } from "../../db/quote.ts";
import type { LocalFile } from "../format.ts";
import { badSource } from "../source-errors.ts";
import type { Structure } from "../source.ts";

/** Opening a source has to stay quick, so no more than this is read for the sake of its checksums. */
const MOST_VERIFIED_BYTES = 256 * 1024 ** 2;
const FIRST_PAGE = "PAR1".length;
/** A header is small, unless it holds long extremes. */
const HEADER_BYTES = [512, 64 * 1024, 16 * 1024 ** 2];

interface Page {
  start: number;
  bytes: number;
  checksum: number | undefined;
}

/** DuckDB ignores the checksums of pages. Throws if one fails, and gives a limit if some were not verified. */
export async function verifyPages(
  job: Job,
  files: LocalFile[],
  allowance: number = MOST_VERIFIED_BYTES,
): Promise<Structure["limits"]> {
  let [left, unverified] = [allowance, 0];
  for (const file of files) {
    const descriptor = openSync(file.path, "r");
    try {
      // Writers give a checksum to every page or to none.
      if (pageAt(descriptor, FIRST_PAGE)?.checksum === undefined) continue;
      if (file.bytes > left) unverified++;
      else {
        left -= file.bytes;
        await verifyFile(job, file, descriptor);
      }
    } finally {
      closeSync(descriptor);
    }
  }
  if (unverified === 0) return [];
  const subject = `The page checksums of ${counted(unverified, "Parquet file")}`;
  return [
    { subject, reason: `not verified, because Assay verifies at most ${formatBytes(allowance)} of a source` },
  ];
}

async function verifyFile(job: Job, file: LocalFile, descriptor: number): Promise<void> {
  const chunks = await job.all<{ name: string; start: number; bytes: number }>(`
    SELECT path_in_schema AS name, total_compressed_size AS bytes,
      least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0)) AS start
    FROM parquet_metadata(${quotePath(file.path)})
    WHERE num_values > 0`);
  for (const { name, start, bytes } of chunks) {
    for (let at = start; at < start + bytes;) {
      const page = pageAt(descriptor, at);
      if (page === null || page.start + page.bytes > file.bytes || !matches(descriptor, page)) {
        throw badSource(
          `${file.name} is damaged: a page of the column "${name}" does not match its checksum. Export or download it again.`,
        );
      }
      at = page.start + page.bytes;
    }
    await setImmediate();
    job.stopIfCancelled();
  }
}

function matches(descriptor: number, { start, bytes, checksum }: Page): boolean {
  return checksum === undefined || crc32(read(descriptor, start, bytes)) === checksum >>> 0;
}

/** Null where there is no sound header. */
function pageAt(descriptor: number, position: number): Page | null {
  for (const length of HEADER_BYTES) {
    const head = read(descriptor, position, length);
    const reader = { view: new DataView(head.buffer, head.byteOffset, head.length), offset: 0 };
    try {
      const { field_3: bytes, field_4: checksum } = deserializeTCompactProtocol(reader) as Record<
        string,
        unknown
      >;
      if (typeof bytes !== "number" || bytes < 0) return null;
      return {
        start: position + reader.offset,
        bytes,
        checksum: typeof checksum === "number" ? checksum : undefined,
      };
    } catch {
      if (head.length < length) return null;
    }
  }
  return null;
}

function read(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
