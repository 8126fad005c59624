import {
  styled,
  styleOf,
  textOf,
  type Table,
  type TableColumn,
} from "../../../src-shared/export/document.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import { shortened, widthOf } from "./fit-text.ts";
import type { Paint } from "./paint.ts";

const GAP = "  ";
const NARROWEST_TEXT = 16;

type SizedColumn = TableColumn & { at: number; width: number };

/** To fit, a table drops its optional columns, then shortens its text, then goes on below itself. */
export function tableLines({ columns, rows }: Table, width: number, paint: Paint): string[] {
  const cells = [columns.map(({ title }) => styled("quiet", title)), ...rows].map((row) =>
    row.map((span) => ({ text: visibleText(textOf(span)), style: styleOf(span) })),
  );
  const sized = columns.map((column, at) => ({
    ...column,
    at,
    width: cells.reduce((widest, row) => Math.max(widest, widthOf(row[at]?.text ?? "")), 0),
  }));
  const kept = totalWidth(sized) <= width ? sized : sized.filter(({ optional }) => !optional);
  return split(narrowed(kept, width), width).flatMap((part, index) => [
    ...(index > 0 ? [""] : []),
    ...cells.map((row) =>
      part
        .map((column) => {
          const text = shortened(row[column.at]?.text ?? "", column.width);
          const padding = " ".repeat(Math.max(0, column.width - widthOf(text)));
          const painted = paint(text, row[column.at]?.style);
          return column.figures ? padding + painted : painted + padding;
        })
        .join(GAP)
        .trimEnd(),
    ),
  ]);
}

function totalWidth(columns: SizedColumn[]): number {
  return columns.reduce((sum, column) => sum + GAP.length + column.width, -GAP.length);
}

function narrowed(columns: SizedColumn[], width: number): SizedColumn[] {
  for (let most = width; ; most--) {
    const cut = columns.map((column) =>
      column.figures ? column : { ...column, width: Math.min(column.width, most) },
    );
    if (totalWidth(cut) <= width || most <= NARROWEST_TEXT) return cut;
  }
}

/** Each part starts with the first column, which names the rows. */
function split(columns: SizedColumn[], width: number): SizedColumn[][] {
  const parts = [columns.slice(0, 2)];
  for (const column of columns.slice(2)) {
    const last = parts.at(-1) ?? [];
    if (totalWidth([...last, column]) <= width) last.push(column);
    else parts.push([...columns.slice(0, 1), column]);
  }
  return parts;
}
