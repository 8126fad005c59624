import { DataType } from "apache-arrow";
import { DURATION_UNITS } from "../durations.ts";

/** The unit of a duration, or of the durations in a list or a dictionary. */
export function durationUnit(type: DataType): string | undefined {
  if (DataType.isDuration(type)) return DURATION_UNITS[type.unit];
  const holdsOthers =
    DataType.isDictionary(type) ||
    DataType.isList(type) ||
    DataType.isLargeList(type) ||
    DataType.isFixedSizeList(type);
  return holdsOthers ? durationUnit(type.valueType as DataType) : undefined;
}
