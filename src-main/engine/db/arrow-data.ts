import * as duck from "@duckdb/node-api";
import * as arrow from "apache-arrow";

type Values = readonly duck.DuckDBValue[];
type Present = NonNullable<duck.DuckDBValue>;

const Id = duck.DuckDBTypeId;
const { SECOND, MILLISECOND, MICROSECOND, NANOSECOND } = arrow.TimeUnit;

/** Types that are one number a value, with the field of DuckDB's value that holds that number. */
const FIXED_WIDTH: Partial<Record<duck.DuckDBTypeId, [arrow.DataType, string?]>> = {
  [Id.TINYINT]: [new arrow.Int8()],
  [Id.SMALLINT]: [new arrow.Int16()],
  [Id.INTEGER]: [new arrow.Int32()],
  [Id.BIGINT]: [new arrow.Int64()],
  [Id.UTINYINT]: [new arrow.Uint8()],
  [Id.USMALLINT]: [new arrow.Uint16()],
  [Id.UINTEGER]: [new arrow.Uint32()],
  [Id.UBIGINT]: [new arrow.Uint64()],
  [Id.FLOAT]: [new arrow.Float32()],
  [Id.DOUBLE]: [new arrow.Float64()],
  [Id.DATE]: [new arrow.DateDay(), "days"],
  [Id.TIME]: [new arrow.TimeMicrosecond(), "micros"],
  [Id.TIME_NS]: [new arrow.TimeNanosecond(), "nanos"],
  [Id.TIMESTAMP_S]: [new arrow.Timestamp(SECOND), "seconds"],
  [Id.TIMESTAMP_MS]: [new arrow.Timestamp(MILLISECOND), "millis"],
  [Id.TIMESTAMP]: [new arrow.Timestamp(MICROSECOND), "micros"],
  [Id.TIMESTAMP_NS]: [new arrow.Timestamp(NANOSECOND), "nanos"],
  [Id.TIMESTAMP_TZ]: [new arrow.Timestamp(MICROSECOND, "UTC"), "micros"],
};

/**
 * One batch of a column. Buffers are filled directly, since Arrow's builders take times as
 * milliseconds in a double and would round them. A type with no match here becomes its text.
 */
export function toArrowData(type: duck.DuckDBType, values: Values): arrow.Data {
  const fixed = FIXED_WIDTH[type.typeId];
  if (fixed) return fixedWidth(values, ...fixed);
  switch (type.typeId) {
    case Id.BOOLEAN:
      return arrow.makeData({
        ...validity(values),
        type: new arrow.Bool(),
        data: arrow.util.packBools(values),
      });
    case Id.DECIMAL:
      return decimals(values, type);
    case Id.BLOB:
      return built(
        new arrow.Binary(),
        values,
        (value) => value instanceof duck.DuckDBBlobValue && value.bytes,
      );
    case Id.LIST:
    case Id.ARRAY:
      return lists(values, type.valueType);
    case Id.STRUCT:
      return structs(values as (duck.DuckDBStructValue | null)[], type);
    default:
      return built(new arrow.Utf8(), values, String);
  }
}

function validity(values: Values): { length: number; nullCount: number; nullBitmap: Uint8Array } {
  const nullBitmap = new Uint8Array(Math.ceil(values.length / 8));
  let nullCount = 0;
  values.forEach((value, at) => {
    if (value === null) nullCount++;
    else nullBitmap[at >> 3] = (nullBitmap[at >> 3] ?? 0) | (1 << (at & 7));
  });
  return { length: values.length, nullCount, nullBitmap };
}

function fixedWidth(values: Values, type: arrow.DataType, field?: string): arrow.Data {
  // The array is of whichever kind the type has, and DuckDB gives the matching number or bigint.
  const data = new (type.ArrayType as new (length: number) => Float64Array)(values.length);
  values.forEach((value, at) => {
    if (value !== null)
      data[at] = (field === undefined ? value : Reflect.get(value as object, field)) as number;
  });
  const { length, nullCount, nullBitmap } = validity(values);
  return new arrow.Data(type, 0, length, nullCount, {
    [arrow.BufferType.DATA]: data,
    [arrow.BufferType.VALIDITY]: nullBitmap,
  });
}

function decimals(values: Values, { width, scale }: duck.DuckDBDecimalType): arrow.Data {
  const halves = new BigInt64Array(2 * values.length);
  values.forEach((value, at) => {
    if (value instanceof duck.DuckDBDecimalValue) halves.set([value.value, value.value >> 64n], 2 * at);
  });
  const type = new arrow.Decimal(scale, width, 128);
  return arrow.makeData({ ...validity(values), type, data: new Uint32Array(halves.buffer) });
}

function built(type: arrow.DataType, values: Values, convert: (value: Present) => unknown): arrow.Data {
  const builder = arrow.makeBuilder<arrow.DataType>({ type, nullValues: [null] });
  for (const value of values) builder.append(value === null ? null : convert(value));
  return builder.finish().flush() as arrow.Data;
}

function lists(values: Values, itemType: duck.DuckDBType): arrow.Data {
  const items = values.map((list) =>
    list instanceof duck.DuckDBListValue || list instanceof duck.DuckDBArrayValue ? list.items : [],
  );
  const child = toArrowData(itemType, items.flat());
  let end = 0;
  const valueOffsets = Int32Array.from([0, ...items.map(({ length }) => (end += length))]);
  const type = new arrow.List(new arrow.Field("item", child.type, true));
  return arrow.makeData({ ...validity(values), type, valueOffsets, child });
}

function structs(values: (duck.DuckDBStructValue | null)[], type: duck.DuckDBStructType): arrow.Data {
  const children = type.entryNames.map((name) =>
    toArrowData(
      type.typeForEntry(name),
      values.map((struct) => struct?.entries[name] ?? null),
    ),
  );
  const fields = children.map((child, at) => new arrow.Field(type.entryNames[at] ?? "", child.type, true));
  return arrow.makeData({ ...validity(values), type: new arrow.Struct(fields), children });
}
