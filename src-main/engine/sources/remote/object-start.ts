import { constants, gunzipSync } from "node:zlib";
import { COMPRESSIONS, FORMATS } from "../formats.ts";
import { formatOfName } from "../identify-file.ts";

const PARQUET_MARK = Buffer.from("PAR1");
const USUAL_FOOTER_BYTES = 8 * 1024;
const SHORT_HEAD_BYTES = 32 * 1024;
const LONG_HEAD_BYTES = 512 * 1024;
const MOST_UNPACKED_BYTES = 64 * 1024 ** 2;
const ENOUGH_LINES = 100;
const LEAST_LINES = 5;

/** An object that can be read by range. A read gives null when the server has no ranges. */
export interface Ranged {
  name: string;
  bytes: number;
  read(start: number, end: number): Promise<Buffer | null>;
}

/**
 * A small file that inspects as the object would: a Parquet footer, or the first records of text.
 * Null when only the whole object will do.
 */
export async function objectStart(object: Ranged, skipLines: number): Promise<Buffer | null> {
  const namedParquet = formatOfName(object.name) === "parquet";
  if (namedParquet) {
    const footer = await parquetFooter(object);
    if (footer !== undefined) return footer;
  }
  for (const size of [SHORT_HEAD_BYTES, LONG_HEAD_BYTES]) {
    const head = await object.read(0, Math.min(size, object.bytes));
    if (head === null) return null;
    const start = head.toString("latin1", 0, 512);
    if (FORMATS.parquet.signature?.test(start)) {
      const footer = namedParquet ? undefined : await parquetFooter(object);
      return footer === undefined ? head : footer;
    }
    if (head.length === object.bytes || namedParquet || isWebPage(head)) return head;
    if (Object.values(FORMATS).some(({ signature }) => signature?.test(start))) return null;
    const text = await unpacked(head, start);
    const records =
      text && firstRecords(text, skipLines + (size < LONG_HEAD_BYTES ? ENOUGH_LINES : LEAST_LINES));
    if (records) return records;
  }
  return null;
}

export function isWebPage(head: Buffer): boolean {
  return /^(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)\b/i.test(head.toString("latin1", 0, 512));
}

/** Undefined when the object does not end as Parquet does. */
async function parquetFooter(object: Ranged): Promise<Buffer | null | undefined> {
  const { bytes } = object;
  const tail = await object.read(Math.max(0, bytes - USUAL_FOOTER_BYTES), bytes);
  if (tail === null) return null;
  if (tail.length < 12 || !tail.subarray(-4).equals(PARQUET_MARK)) return undefined;
  if (tail.length === bytes) return tail;
  const length = tail.readUInt32LE(tail.length - 8) + 8;
  if (length > bytes) return undefined;
  const rest =
    length > tail.length ? await object.read(bytes - length, bytes - tail.length) : Buffer.alloc(0);
  // The byte after the mark is part of the signature, and a footer starts with the same one as a page.
  return rest && Buffer.concat([PARQUET_MARK, Buffer.concat([rest, tail]).subarray(-length)]);
}

async function unpacked(head: Buffer, start: string): Promise<Buffer | null> {
  const compression = COMPRESSIONS.find(({ signature }) => signature.test(start))?.compression;
  if (compression === undefined) return head;
  try {
    if (compression === "gzip")
      return gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MOST_UNPACKED_BYTES });
    const { Decompress } = await import("fzstd");
    const pieces: Buffer[] = [];
    let bytes = 0;
    new Decompress((piece) => {
      pieces.push(Buffer.from(piece));
      if ((bytes += piece.length) > MOST_UNPACKED_BYTES) throw new RangeError("Too large for a head.");
    }).push(head);
    return Buffer.concat(pieces);
  } catch {
    return null;
  }
}

/** The text up to the end of its last whole record; null when it has fewer than `least`. */
function firstRecords(bytes: Buffer, least: number): Buffer | null {
  const text = bytes.toString("latin1");
  const isWide = text.slice(0, 512).includes("\0");
  const bare = text.slice(0, 4096).replaceAll("\0", "");
  if (/^[\xef\xbb\xbf\xfe\xff\s]*(\{|\[\s*[[{])/.test(bare)) return isWide ? null : firstJson(text, least);
  const lines = text.split("\n");
  if (lines.length <= least) return null;
  const end = text.lastIndexOf("\n") + 1;
  return bytes.subarray(0, isWide ? end + (end % 2) : end);
}

/** Of JSON Lines or of one array. An object that wraps its records has no end within a head. */
function firstJson(text: string, least: number): Buffer | null {
  const recordDepth = /^[^{]*\[/.test(text) ? 1 : 0;
  let [depth, records, end, inText] = [0, 0, 0, false];
  for (const { 0: mark, index } of text.matchAll(/\\.|["[\]{}]/gs)) {
    if (mark === '"') inText = !inText;
    else if (inText) continue;
    else if (mark === "[" || mark === "{") depth++;
    else if (--depth === recordDepth) [records, end] = [records + 1, index + 1];
  }
  return records < least ? null : Buffer.from(text.slice(0, end) + (recordDepth ? "]" : "\n"), "latin1");
}
