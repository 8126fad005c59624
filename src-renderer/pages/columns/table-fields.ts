import {
  columnFilteringFeature,
  createColumnHelper,
  createFilteredRowModel,
  createSortedRowModel,
  filterFn_includesString,
  rowSortingFeature,
  sortFn_alphanumeric,
  sortFn_basic,
  tableFeatures,
} from "@tanstack/react-table";
import { formatCount } from "../../../src-shared/wording/numbers.ts";
import type { ColumnStanding } from "../overview/standings.ts";
import {
  hasFigures,
  STATISTIC_IDS,
  statisticOf,
  STATISTICS,
  statisticWords,
  type Statistic,
} from "./statistics.ts";

export const FEATURES = tableFeatures({
  columnFilteringFeature,
  rowSortingFeature,
  filteredRowModel: createFilteredRowModel(),
  sortedRowModel: createSortedRowModel(),
});

const RANKS = { problem: 3, note: 2, unchecked: 1, clean: 0 };
const helper = createColumnHelper<typeof FEATURES, ColumnStanding>();
const BY_WORDS = { sortFn: sortFn_alphanumeric, sortDescFirst: false } as const;
const BY_FIGURE = { sortFn: sortFn_basic, sortDescFirst: true, sortUndefined: "last" } as const;

function figureOf({ column }: ColumnStanding, id: Statistic): number | undefined {
  const value = hasFigures(column) ? statisticOf(column, id) : null;
  return value === null ? undefined : Number(value);
}

/** The table's own columns, called fields here because each of its rows is a column of the data. */
export const FIELDS = helper.columns([
  helper.accessor(({ column }) => column.name, {
    id: "name",
    header: "Column",
    filterFn: filterFn_includesString,
    ...BY_WORDS,
  }),
  helper.accessor(({ standing, findings }) => RANKS[standing] * 1_000 + findings.length, {
    id: "findings",
    header: "Findings",
    ...BY_FIGURE,
  }),
  helper.display({ id: "chart", header: "Distribution" }),
  helper.accessor(({ column }) => column.missing ?? undefined, {
    id: "missing",
    header: "Missing",
    ...BY_FIGURE,
  }),
  helper.accessor(({ column }) => column.distinct ?? undefined, {
    id: "distinct",
    header: "Distinct",
    ...BY_FIGURE,
  }),
  ...STATISTIC_IDS.map((id) =>
    helper.accessor((line) => figureOf(line, id), { id, header: STATISTICS[id], ...BY_FIGURE }),
  ),
]);

const DIGIT = 7.6;

/** The table's grid tracks, wide enough that no figure of any line is cut short. */
export function fieldTracks(lines: readonly ColumnStanding[]): string {
  const longest = (words: (line: ColumnStanding) => string): number =>
    Math.max(0, ...lines.map((line) => words(line).length));
  const within = (least: number, width: number, most: number = Infinity): string =>
    `${Math.ceil(Math.max(least, Math.min(width, most)))}px`;
  const count = (id: "missing" | "distinct"): string =>
    within(66, longest(({ column }) => formatCount(column[id] ?? 0)) * DIGIT + 14);
  const statistic = (id: Statistic): string => {
    const digits = longest(({ column }) => (hasFigures(column) ? statisticWords(column, id) : ""));
    // Min has room for the word that marks lengths.
    const tag = id === "min" && lines.some(({ column }) => column.length) ? 84 : 0;
    return `minmax(${within(Math.max(tag, STATISTICS[id].length * 7 + 20), digits * DIGIT + (id === STATISTIC_IDS.at(-1) ? 22 : 12))}, 1fr)`;
  };
  return [
    within(160, longest(({ column }) => column.name.padEnd(column.type.length)) * 7.2 + 84, 280),
    lines.some(({ findings }) => findings.length > 0) ? "130px" : "72px",
    "136px",
    count("missing"),
    count("distinct"),
    ...STATISTIC_IDS.map(statistic),
  ].join(" ");
}
