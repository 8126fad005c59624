import type { Window } from "../../../src-shared/schema/sample.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { Segment } from "../../../src-shared/schema/segments.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { SourceFile } from "../../../src-shared/schema/source.ts";
import type { Grain } from "../../../src-shared/schema/time-setup.ts";
import { timeSource } from "../../../src-shared/segments/time-setup.ts";
import {
  clockText,
  NO_TIME,
  windowLabel,
  windowNumber,
  windowStart,
} from "../../../src-shared/segments/windows.ts";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import { formatValue } from "../../../src-shared/wording/values.ts";
import type { Cut } from "../counts/counter.ts";
import type { Plain } from "../db/job.ts";
import { toScalar } from "../db/scalars.ts";
import { isInstant } from "../db/types.ts";
import { FILE_INDEX, ROW_NUMBER } from "../sql/stored-column.ts";
import { noFormatMessage, timeSql } from "../sql/time-sql.ts";
import { holdsNoValue, valueSql, type TableColumn } from "../sql/typed-rows.ts";
import { RefusedSetting } from "../table/refused-setting.ts";

/** What tells a segment from the others: a window's start, a value, or a file's or chunk's position. */
export type SegmentKey = Scalar;

/** A way to cut rows into segments, with how to order and name them. */
export interface Cutter extends Cut {
  /** The column that it cuts on, if any. */
  column?: TableColumn;
  key(output: Plain): SegmentKey;
  /** Orders keys that are not null. */
  compare(a: SegmentKey, b: SegmentKey): number;
  /** `last` is the segment's last place, given for the last segment alone. */
  describe(key: SegmentKey, last?: number): Pick<Segment, "label" | "start" | "selection">;
}

const NATURAL = new Intl.Collator("en", { numeric: true });
const BY_NUMBER = {
  segment: (place: string): string => place,
  output: (sql: string): string => sql,
  key: (output: Plain): SegmentKey => output,
  compare: (a: SegmentKey, b: SegmentKey): number => Number(a) - Number(b),
};

export async function cutterFor(
  grain: Grain,
  setup: Setup,
  typed: (name: string) => Promise<TableColumn>,
  files: readonly SourceFile[] = [],
): Promise<Cutter> {
  if (grain === "file") return byFile(files);
  if ("chunk" in grain) return byChunk(grain.chunk);
  if ("partition" in grain) return byValue(await typed(grain.partition));
  return byWindow(grain.window, setup, assertTimes(await typed(grain.column), setup, "grain"));
}

/** A column's first rows can look like times while its later ones keep it text. */
export function assertTimes(column: TableColumn, setup: Setup, field: string): TableColumn {
  const hasFormat = timeSource(setup, column.name).format !== undefined;
  if (isInstant(column.type) || hasFormat || holdsNoValue(column)) return column;
  throw new RefusedSetting(field, noFormatMessage(column.name));
}

/** Keys in order, null last. */
export function inOrder(cutter: Cutter, keys: Iterable<SegmentKey>): SegmentKey[] {
  return [...keys].sort((a, b) => Number(a === null) - Number(b === null) || cutter.compare(a, b));
}

export function byWindow(window: Window, setup: Setup, column: TableColumn): Cutter {
  const time = timeSource(setup, column.name);
  return {
    ...BY_NUMBER,
    column,
    place: timeSql(time, column, valueSql(column)).clock,
    segment: (place) => (window === "day" ? `${place}::DATE` : `date_trunc('${window}', ${place})`),
    output: (sql) => `epoch_ms(${sql})`,
    describe(key) {
      if (key === null) return { label: NO_TIME, start: null, selection: { type: "no-time", time } };
      const number = windowNumber(window, Number(key));
      const [from, before] = [clockText(Number(key)), clockText(windowStart(window, number + 1))];
      return {
        label: windowLabel(window, number),
        start: from,
        selection: { type: "window", time, from, before },
      };
    },
  };
}

function byValue(column: TableColumn): Cutter {
  const { name } = column;
  return {
    ...BY_NUMBER,
    column,
    place: valueSql(column),
    output: (sql) => `${sql}::VARCHAR`,
    key: (output) => toScalar(output === null ? null : String(output), column),
    compare: (a, b) =>
      (column.category === "number" && Number(a) - Number(b)) || natural(String(a), String(b)),
    describe: (key) => ({
      label: key === null ? "(missing)" : formatValue(key, column),
      start: null,
      selection:
        key === null ? { type: "missing", columns: [name] } : { type: "values", column: name, values: [key] },
    }),
  };
}

function byFile(files: readonly SourceFile[]): Cutter {
  const nameOf = (key: SegmentKey): string => files[Number(key)]?.name ?? "";
  return {
    ...BY_NUMBER,
    place: FILE_INDEX,
    compare: (a, b) => natural(nameOf(a), nameOf(b)),
    describe: (key) => ({
      label: nameOf(key),
      start: null,
      selection: { type: "files", files: [Number(key)] },
    }),
  };
}

function byChunk(size: number): Cutter {
  return {
    ...BY_NUMBER,
    place: ROW_NUMBER,
    segment: (place) => `(${place} - 1) // ${size}`,
    describe(key, to = (Number(key) + 1) * size) {
      const from = Number(key) * size + 1;
      const label = `rows ${formatCount(from)}–${formatCount(to)}`;
      return { label, start: null, selection: { type: "row-numbers", from, to } };
    },
  };
}

/** 2 before 10. Texts that the collator holds equal still get one order. */
function natural(a: string, b: string): number {
  return NATURAL.compare(a, b) || (a < b ? -1 : Number(a > b));
}
