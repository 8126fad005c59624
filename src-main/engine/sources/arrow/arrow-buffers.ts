import { isUtf8 } from "node:buffer";
import { DataType, type Data } from "apache-arrow";
import type { Buffers } from "../../db/append.ts";

export const VIEW_WORDS = 4;
export const INLINE_BYTES = 12;
const MOST_BYTES = 2 ** 30;

export function numberBuffers(data: Data): Buffers | null {
  const numbers = data.values as Float64Array;
  return numbers.length < data.length ? null : { numbers };
}

/** Null for text that is not sound UTF-8, which is then decoded value by value. */
export function textBuffers(data: Data): Buffers | null {
  const texts = DataType.isUtf8View(data.type) ? gathered(data) : adjoining(data);
  if (texts === null) return null;
  const { bytes, offsets } = texts;
  const [first = 0, last = 0] = [offsets[0], offsets[data.length]];
  if (offsets.length <= data.length || first < 0 || last > bytes.length) return null;
  for (let row = 0; row < data.length; row++) {
    const [start, end] = [offsets[row] ?? 0, offsets[row + 1] ?? 0];
    const startsInCharacter = start < last && (bytes[start] ?? 0) >> 6 === 0b10;
    if (start > end || startsInCharacter) return null;
  }
  return isUtf8(bytes.subarray(first, last)) ? texts : null;
}

type Texts = Extract<Buffers, { bytes: Uint8Array }>;

function adjoining(data: Data): Texts | null {
  const [bytes, offsets] = [data.values as Uint8Array, data.valueOffsets as Int32Array | BigInt64Array];
  if (offsets instanceof Int32Array) return { bytes, offsets };
  return bytes.length > MOST_BYTES
    ? null
    : { bytes, offsets: Int32Array.from(offsets.subarray(0, data.length + 1), Number) };
}

/** A view holds its length, then a short text itself, or else a prefix, a buffer's number and a place in it. */
function gathered(data: Data): Texts | null {
  const views = data.values as Uint8Array;
  const words = new DataView(views.buffer, views.byteOffset, views.byteLength);
  const word = (row: number, at: number): number => words.getUint32((row * VIEW_WORDS + at) * 4, true);
  const offsets = new Int32Array(data.length + 1);
  let total = 0;
  for (let row = 0; row < data.length; row++)
    offsets[row + 1] = total += data.getValid(row) ? word(row, 0) : 0;
  if (total > MOST_BYTES) return null;
  const bytes = new Uint8Array(total);
  for (let row = 0, to = 0; row < data.length; row++) {
    const length = (offsets[row + 1] ?? 0) - to;
    const isInline = length <= INLINE_BYTES;
    const source = isInline ? views : data.variadicBuffers[word(row, 2)];
    const start = isInline ? row * VIEW_WORDS * 4 + 4 : word(row, 3);
    if (source === undefined || start + length > source.length) return null;
    for (let at = 0; at < length; at++) bytes[to++] = source[start + at] ?? 0;
  }
  return { bytes, offsets };
}
