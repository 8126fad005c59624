import type { Place, Row } from "../../src-shared/schema/rows.ts";
import { formatCount } from "../../src-shared/wording/numbers.ts";
import { visibleText } from "../../src-shared/wording/values.ts";

const LETTER = 7;
const GAP = 14;
const LONGEST_FILE = 22;

export interface MarginPlaces {
  heading: string;
  width: number;
  textOf: (row: Row | undefined) => string;
}

function numberOf(place: Place): number {
  if ("line" in place) return place.line;
  return "row" in place ? place.row : place.record;
}

/** The places that stand beside the numbers of these rows. Undefined where they would only repeat the numbers. */
export function marginPlaces(
  rows: (Row | undefined)[],
  largest: number,
  namesFiles: boolean,
): MarginPlaces | undefined {
  const first = rows.find((row) => row?.place)?.place;
  if (!first || ("record" in first && !namesFiles)) return undefined;
  const textOf = (row: Row | undefined): string => {
    if (!row?.place) return "";
    const { file } = row.place;
    const name = file.length > LONGEST_FILE ? `…${file.slice(1 - LONGEST_FILE)}` : file;
    return `${namesFiles ? `${visibleText(name)}:` : ""}${formatCount(numberOf(row.place))}`;
  };
  const unit = "line" in first ? "Line" : "sheet" in first ? "Sheet row" : "Row";
  const heading = namesFiles ? `File and ${unit.toLowerCase()}` : unit;
  const texts = [heading, formatCount(largest), ...rows.map(textOf)];
  return { heading, textOf, width: Math.max(...texts.map(({ length }) => length)) * LETTER + GAP };
}
