import { DataType, type Data } from "apache-arrow";
import { INLINE_BYTES, VIEW_WORDS } from "./arrow-buffers.ts";
import { assertSound } from "./arrow-metadata.ts";

const SHORT = "A buffer is too short for its column.";

/** Many batches share one dictionary. */
const vetted = new WeakSet<Data>();

/** Arrow's getters read past the end of a buffer as missing values or empty texts, so a batch is measured first. */
export function vetBuffers(data: Data): void {
  const { type, length, children } = data;
  assertSound(length >= 0 && data.nullCount <= length, "A column has more missing values than rows.");
  children.forEach(vetBuffers);
  if (length === 0 || DataType.isNull(type) || DataType.isUnion(type)) return;
  assertSound(data.nullCount === 0 || data.nullBitmap.length * 8 >= length, SHORT);
  const values = data.values as ArrayLike<number | bigint> | undefined;
  const held = children[0]?.length ?? values?.length ?? 0;
  if (DataType.isStruct(type))
    assertSound(
      children.every((child) => child.length >= length),
      SHORT,
    );
  else if (DataType.isBool(type)) assertSound(held * 8 >= length, SHORT);
  else if (DataType.isUtf8View(type) || DataType.isBinaryView(type)) vetViews(data);
  else if (data.valueOffsets !== undefined) vetOffsets(data, held);
  else assertSound(data.stride >= 0 && held >= length * data.stride, SHORT);
  if (DataType.isDictionary(type)) vetKeys(data);
}

function vetOffsets(data: Data, held: number): void {
  const offsets = data.valueOffsets as ArrayLike<number | bigint>;
  let last = 0;
  for (let row = 0; row <= data.length; row++) {
    const offset = Number(offsets[row]);
    assertSound(offset >= last, "A column's offsets do not ascend.");
    last = offset;
  }
  assertSound(last <= held, SHORT);
}

function vetViews(data: Data): void {
  const views = data.values as Uint8Array;
  const words = new DataView(views.buffer, views.byteOffset, views.byteLength);
  for (let row = 0; row < data.length; row++) {
    const at = row * VIEW_WORDS * 4;
    const length = words.getUint32(at, true);
    if (length <= INLINE_BYTES) continue;
    const held = data.variadicBuffers[words.getUint32(at + 8, true)]?.length ?? 0;
    assertSound(words.getUint32(at + 12, true) + length <= held || !data.getValid(row), SHORT);
  }
}

function vetKeys(data: Data): void {
  for (const part of (data.dictionary?.data ?? []) as Data[]) {
    if (!vetted.has(part)) vetBuffers(part);
    vetted.add(part);
  }
  const [keys, words] = [data.values as ArrayLike<number | bigint>, data.dictionary?.length ?? 0];
  for (let row = 0; row < data.length; row++) {
    const key = Number(keys[row]);
    assertSound((key >= 0 && key < words) || !data.getValid(row), "A key is not in its dictionary.");
  }
}
