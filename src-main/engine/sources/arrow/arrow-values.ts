import {
  Binary,
  BinaryView,
  DataType,
  Int64,
  LargeBinary,
  Precision,
  Vector,
  type Data,
  type Decimal,
  type Dictionary,
} from "apache-arrow";
import type { Appended, Buffers } from "../../db/append.ts";
import { decimalText } from "../../values/decimals.ts";
import { numberBuffers, textBuffers } from "./arrow-buffers.ts";

/** How an Arrow type gets into DuckDB: as plain values of the `staged` type, which `sql` turns into `type`. */
export interface Conversion {
  type: string;
  staged: string;
  sql(staged: string): string;
  values(data: Data): Appended[];
  /** The same values, where DuckDB can take them as they lie. */
  buffers?(data: Data): Buffers | null;
}

const INTEGERS = { 8: "TINYINT", 16: "SMALLINT", 32: "INTEGER", 64: "BIGINT" };
const NANOSECONDS_IN = [1e9, 1e6, 1e3, 1];
const DECIMAL_DIGITS = 38;
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Times are taken from the buffers, since Arrow's own getters round them to milliseconds in a double. */
export function conversionOf(type: DataType): Conversion {
  if (DataType.isDictionary(type)) return dictionary(type);
  if (DataType.isInt(type)) return numbers(`${type.isSigned ? "" : "U"}${INTEGERS[type.bitWidth]}`);
  if (DataType.isFloat(type)) {
    if (type.precision === Precision.HALF) return plain("FLOAT", got);
    return numbers(type.precision === Precision.DOUBLE ? "DOUBLE" : "FLOAT");
  }
  if (DataType.isBool(type)) return plain("BOOLEAN", got);
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isUtf8View(type))
    return { ...plain("VARCHAR", texts), buffers: textBuffers };
  if (DataType.isDecimal(type)) return decimal(type);
  if (DataType.isDuration(type)) return numbers("BIGINT");
  if (DataType.isDate(type)) {
    return type.ArrayType === Int32Array
      ? counted("DATE", "INTEGER", (days) => `DATE '1970-01-01' + ${days}`)
      : counted("DATE", "BIGINT", (milliseconds) => `epoch_ms(${milliseconds})`);
  }
  if (DataType.isTimestamp(type)) {
    const each = NANOSECONDS_IN[type.unit] ?? 1;
    if (each === 1)
      return counted(
        type.timezone ? "TIMESTAMPTZ_NS" : "TIMESTAMP_NS",
        "BIGINT",
        (n) => `make_timestamp_ns(${n})`,
      );
    const name = type.timezone ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP";
    return counted(name, "BIGINT", (n) => `make_timestamp(${n} * ${each / 1000})`);
  }
  if (DataType.isTime(type)) {
    const each = NANOSECONDS_IN[type.unit] ?? 1;
    const staged = type.bitWidth === 32 ? "INTEGER" : "BIGINT";
    return counted(
      each === 1 ? "TIME_NS" : "TIME",
      staged,
      (n) => `make_timestamp_ns(${n}::BIGINT * ${each})`,
    );
  }
  if (
    DataType.isBinary(type) ||
    DataType.isLargeBinary(type) ||
    DataType.isBinaryView(type) ||
    DataType.isFixedSizeBinary(type)
  ) {
    const values = (data: Data): Appended[] =>
      mapped(data, (bytes) => Buffer.from(bytes as Uint8Array).toString("hex"));
    return { type: "BLOB", staged: "VARCHAR", sql: (hex) => `unhex(${hex})`, values };
  }
  if (DataType.isList(type) || DataType.isLargeList(type)) return list(type.valueType as DataType, null);
  if (DataType.isFixedSizeList(type)) return list(type.valueType as DataType, type.listSize);
  const asJson = (value: unknown): string =>
    JSON.stringify(value, (_key, inner: unknown) => (typeof inner === "bigint" ? String(inner) : inner));
  return plain("VARCHAR", (data) => mapped(withExactTimes(data), asJson));
}

/** With each timestamp, at any depth, as the count of its unit that is stored. */
function withExactTimes(data: Data): Data {
  if (DataType.isTimestamp(data.type)) return data.clone(new Int64());
  const { type, offset, length, nullCount, children } = data;
  return data.clone(type, offset, length, nullCount, undefined, children.map(withExactTimes));
}

function plain(type: string, values: Conversion["values"]): Conversion {
  return { type, staged: type, sql: (staged) => staged, values };
}

function numbers(type: string): Conversion {
  return { ...plain(type, stored), buffers: numberBuffers };
}

/** A time that is stored as a count of days or parts of a second. */
function counted(type: string, staged: string, sql: (count: string) => string): Conversion {
  return { ...numbers(staged), type, sql: (count) => `(${sql(count)})::${type}` };
}

function byRow(data: Data, value: (row: number) => Appended): Appended[] {
  const values = new Array<Appended>(data.length);
  const hasNulls = data.nullCount > 0;
  for (let row = 0; row < data.length; row++)
    values[row] = hasNulls && !data.getValid(row) ? null : value(row);
  return values;
}

function stored(data: Data): Appended[] {
  const values = data.values as ArrayLike<number | bigint>;
  return byRow(data, (row) => values[row] ?? null);
}

function got(data: Data): Appended[] {
  return mapped(data, (value) => value as Appended);
}

/** Read as bytes, since Arrow's own getter drops a U+FEFF that starts a value. */
function texts(data: Data): Appended[] {
  const { type } = data;
  const bytes = DataType.isUtf8View(type)
    ? new BinaryView()
    : DataType.isUtf8(type)
      ? new Binary()
      : new LargeBinary();
  return mapped(data.clone(bytes), (value) => UTF8.decode(value as Uint8Array));
}

function mapped(data: Data, convert: (value: unknown) => Appended): Appended[] {
  const vector = new Vector([data]);
  return byRow(data, (row) => {
    const value: unknown = vector.get(row);
    return value === null ? null : convert(value);
  });
}

function dictionary(type: Dictionary): Conversion {
  const inner = conversionOf(type.dictionary as DataType);
  const decoded = new WeakMap<Vector<DataType>, Appended[]>();
  return {
    ...inner,
    buffers: () => null,
    values(data) {
      const words = data.dictionary as Vector<DataType>;
      const known = decoded.get(words) ?? words.data.flatMap((part) => inner.values(part));
      decoded.set(words, known);
      return stored(data).map((key) => (key === null ? null : (known[Number(key)] ?? null)));
    },
  };
}

function decimal({ precision, scale, bitWidth }: Decimal): Conversion {
  const words = bitWidth / 32;
  const fits = precision <= DECIMAL_DIGITS && scale >= 0 && scale <= precision;
  const type = fits ? `DECIMAL(${precision},${scale})` : "VARCHAR";
  const text = (data: Data, row: number): string => {
    const parts = (data.values as Uint32Array).subarray(row * words, (row + 1) * words);
    const whole = BigInt.asIntN(
      bitWidth,
      parts.reduceRight((sum, part) => (sum << 32n) | BigInt(part), 0n),
    );
    return decimalText(whole, scale);
  };
  return {
    type,
    staged: "VARCHAR",
    sql: (staged) => `${staged}::${type}`,
    values: (data) => byRow(data, (row) => text(data, row)),
  };
}

/** A list is staged as a JSON array of its elements' texts. */
function list(elementType: DataType, fixedSize: number | null): Conversion {
  const element = conversionOf(elementType);
  return {
    type: `${element.type}[]`,
    staged: "VARCHAR",
    sql: (json) =>
      `list_transform(json_extract_string(${json}, '$[*]'), lambda item: ${element.sql(`item::${element.staged}`)})`,
    values(data) {
      const offsets = data.valueOffsets as ArrayLike<number | bigint>;
      const start = (row: number): number => (fixedSize === null ? Number(offsets[row]) : row * fixedSize);
      const first = start(0);
      const texts = data.children
        .flatMap((child) => element.values(child.slice(first, start(data.length) - first)))
        .map((value) => (value === null ? null : String(value)));
      return byRow(data, (row) => JSON.stringify(texts.slice(start(row) - first, start(row + 1) - first)));
    },
  };
}
