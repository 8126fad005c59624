import { Duration } from "apache-arrow/fb/duration";
import type { Field } from "apache-arrow/fb/field";
import { Message } from "apache-arrow/fb/message";
import { Schema } from "apache-arrow/fb/schema";
import { Type } from "apache-arrow/fb/type";
import { ByteBuffer } from "flatbuffers";
import { DURATION_UNITS } from "../durations.ts";

const LISTS = [Type.List, Type.LargeList, Type.FixedSizeList];
const DEEPEST_LIST = 64;

/**
 * Parquet has no durations. Arrow's writers store plain numbers, and keep the unit in a schema of their own.
 * It is read in place, since loading all of Arrow would slow the opening of every such file.
 */
export function storedUnits(arrowSchema: Buffer, positions: number[][]): (string | undefined)[] {
  if (arrowSchema.length < 8) return [];
  const metadata = arrowSchema.subarray(arrowSchema.readInt32LE() === -1 ? 8 : 4);
  const schema = Message.getRootAsMessage(new ByteBuffer(metadata)).header(new Schema()) as Schema | null;
  return positions.map(([column = 0, ...inner]) => {
    if (schema === null || column >= schema.fieldsLength()) return undefined;
    let field = inner.reduce(childOf, schema.fields(column));
    for (let depth = 0; field && LISTS.includes(field.typeType()) && depth < DEEPEST_LIST; depth++)
      field = childOf(field, 0);
    if (field?.typeType() !== Type.Duration) return undefined;
    const duration = field.type(new Duration()) as Duration | null;
    return duration ? DURATION_UNITS[duration.unit()] : undefined;
  });
}

function childOf(field: Field | null, index: number): Field | null {
  return field && index < field.childrenLength() ? field.children(index) : null;
}
