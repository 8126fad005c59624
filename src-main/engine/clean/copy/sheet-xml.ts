import { bisectLeft } from "d3-array";
import { columnLetters } from "../../sources/xlsx/sheet-layout.ts";
import { columnOf } from "../../sources/xlsx/sheet-rows.ts";

/** A cell's new attributes and content, given its old style. Names have no prefix. */
export type NewCell = (style: string | undefined) => {
  style?: string | undefined;
  type?: string;
  content: string;
};

export interface SheetEdits {
  /** By the sheet's row, then by column from 0. */
  cells: Map<number, Map<number, NewCell>>;
  /** Both in rising order. */
  droppedRows: number[];
  droppedColumns: number[];
}

/** Matches an element under any prefix. Its groups are the prefix, the attributes and the content. */
export function element(name: string): RegExp {
  return new RegExp(`<((?:\\w+:)?)${name}(\\s[^>]*?)?(?:/>|>([^]*?)</\\1${name}>)`, "g");
}

const [ROWS, CELLS, FORMULAS] = [element("row"), element("c"), element("f")];

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`\\s${name}=["']([^"']*)`).exec(attributes)?.[1];
}

function without(attributes: string, names: string): string {
  return attributes.replace(new RegExp(`\\s(?:${names})=(?:"[^"]*"|'[^']*')`, "g"), "");
}

export function withoutFormulas(xml: string): string {
  return xml.replace(element("sheetData"), (data) =>
    data.replace(CELLS, (cell) => cell.replace(FORMULAS, "").replace(/^(<[^>]*?)\scm="\d+"/, "$1")),
  );
}

export function hasFormulas(xml: string): boolean {
  return xml.search(FORMULAS) >= 0;
}

/** Has a workbook ask for its formulas to be worked out when it is opened. */
export function withRecalculation(xml: string): string {
  const settings = element("calcPr");
  // Its place is after these elements.
  const before =
    /^[^]*<\/((?:\w+:)?)(?:sheets|functionGroups|externalReferences|definedNames)>(?:<[\w:]*definedNames\s*\/>)?/;
  return (xml.search(settings) >= 0 ? xml : xml.replace(before, "$&<$1calcPr/>")).replace(
    settings,
    (_all, prefix: string, attributes: string = "") =>
      `<${prefix}calcPr${without(attributes, "fullCalcOnLoad")} fullCalcOnLoad="1"/>`,
  );
}

/** Also says whether a cell that was replaced held a formula. */
export function editSheet(xml: string, edits: SheetEdits): { xml: string; replacedFormula: boolean } {
  const { cells, droppedRows, droppedColumns } = edits;
  const newRow = (row: number): number => row - bisectLeft(droppedRows, row);
  const newColumn = (column: number): number => column - bisectLeft(droppedColumns, column);
  const [goneRows, waiting] = [new Set(droppedRows), [...cells.keys()].sort((a, b) => b - a)];
  let replacedFormula = false;

  function editRow(prefix: string, row: number, attributes: string, content: string): string {
    const found = new Map<number, { attributes: string; content: string }>();
    let column = -1;
    for (const [, , own = "", inner = ""] of content.matchAll(CELLS)) {
      const address = attribute(own, "r");
      column = address === undefined ? column + 1 : columnOf(address);
      found.set(column, { attributes: without(own, "r"), content: inner });
    }
    for (const [at, newCell] of cells.get(row) ?? []) {
      const old = found.get(at);
      replacedFormula ||= old !== undefined && hasFormulas(old.content);
      const { style, type, content: inner } = newCell(attribute(old?.attributes ?? "", "s"));
      found.set(at, {
        attributes: `${style ? ` s="${style}"` : ""}${type ? ` t="${type}"` : ""}`,
        content: inner.replace(/<\/?/g, `$&${prefix}`),
      });
    }
    const written = [...found]
      .filter(([at]) => !droppedColumns.includes(at))
      .sort(([a], [b]) => a - b)
      .map(
        ([at, cell]) =>
          `<${prefix}c r="${columnLetters(newColumn(at))}${newRow(row)}"${cell.attributes}>${cell.content}</${prefix}c>`,
      );
    return `<${prefix}row r="${newRow(row)}"${without(attributes, "r|spans")}>${written.join("")}</${prefix}row>`;
  }

  let row = 0;
  const edited = xml.replace(element("sheetData"), (data) =>
    data.replace(ROWS, (whole, prefix: string, attributes: string = "", content: string = "") => {
      row = Number(attribute(attributes, "r") ?? row + 1);
      // In a sheet of one column, a missing value has no row of its own.
      let added = "";
      for (let first = waiting.at(-1); first !== undefined && first <= row; first = waiting.at(-1)) {
        waiting.pop();
        if (first < row) added += editRow(prefix, first, "", "");
      }
      if (goneRows.has(row)) return added;
      const stays = !cells.has(row) && droppedColumns.length === 0 && newRow(row) === row;
      return added + (stays ? whole : editRow(prefix, row, attributes, content));
    }),
  );
  if (droppedRows.length + droppedColumns.length === 0) return { xml: edited, replacedFormula };

  const merged = edited.replace(
    element("mergeCells"),
    (_all, prefix: string, _count, ranges: string = "") => {
      const kept = Array.from(ranges.matchAll(/ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)/g)).flatMap(
        ([, from = "", top, to = "", bottom]) => {
          const [left, right] = [newColumn(columnOf(from)), newColumn(columnOf(to) + 1) - 1];
          const [first, last] = [newRow(Number(top)), newRow(Number(bottom) + 1) - 1];
          if (right < left || last < first || (right === left && last === first)) return [];
          return `<${prefix}mergeCell ref="${columnLetters(left)}${first}:${columnLetters(right)}${last}"/>`;
        },
      );
      return kept.length === 0 ? "" : `<${prefix}mergeCells>${kept.join("")}</${prefix}mergeCells>`;
    },
  );
  // These name cells by address, and would now speak of other cells.
  const addressed = [
    "dimension",
    "autoFilter",
    "sortState",
    "extLst",
    "conditionalFormatting",
    "dataValidations",
    "hyperlinks",
  ];
  const stale = droppedColumns.length > 0 ? [...addressed, "cols"] : addressed;
  return { xml: stale.reduce((text, name) => text.replace(element(name), ""), merged), replacedFormula };
}
