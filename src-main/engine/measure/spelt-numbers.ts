import type { Frequencies } from "../counts/counter.ts";
import type { Job } from "../db/job.ts";
import { joinConditions } from "../db/quote.ts";
import { mergedNumbersQuery } from "../sql/compile-selection.ts";
import { tableColumn, type TableColumn } from "../sql/typed-rows.ts";
import { hasShapeSql } from "../values/notation.ts";
import { tally, type Tally } from "./tally.ts";

const LISTED_GROUPS = 5;
const LISTED_TEXTS = 4;
/** Among semicolons a comma is the usual decimal mark, so only numbers as small as those of answers make a list. */
const MOST_ANSWERS = 20;

export interface MergedNumbers {
  rows: number;
  groups: number;
  texts: number;
  listed: { text: string; n: number; place: number }[];
}

/** The texts in `written` that read as the same number as another, such as 345.1 and 345.10. */
export async function mergedNumbers(
  job: Job,
  column: TableColumn,
  written: Frequencies,
): Promise<MergedNumbers | undefined> {
  const number = column.reading?.sql("value") ?? "value";
  const listed = await job.all<MergedNumbers["listed"][number] & Omit<MergedNumbers, "listed">>(
    `WITH readings AS MATERIALIZED (
       SELECT trim(value, ' ') AS text, ${number} AS number, sum(n) AS n FROM ${written.relation} GROUP BY ALL
     ), merged AS MATERIALIZED (FROM readings WHERE number IN (${mergedNumbersQuery("readings")})),
     places AS (
       SELECT number, row_number() OVER (ORDER BY sum(n) DESC, number) AS place
       FROM merged GROUP BY number ORDER BY place LIMIT ${LISTED_GROUPS}
     )
     SELECT text, n, place, totals.*
     FROM merged JOIN places USING (number),
          (SELECT sum(n) AS "rows", count(DISTINCT number) AS groups, count(*) AS texts FROM merged) totals
     QUALIFY row_number() OVER (PARTITION BY place ORDER BY n DESC, text) <= ${LISTED_TEXTS}
     ORDER BY place, n DESC, text`,
  );
  return listed[0] && { rows: listed[0].rows, groups: listed[0].groups, texts: listed[0].texts, listed };
}

/** The texts with a comma, unless one of them proves that its comma is part of a number and does not make a list. */
export async function possibleLists(
  column: TableColumn,
  written: Frequencies,
  delimiter: string | undefined,
): Promise<Tally | undefined> {
  const groupsThousands = column.reading?.format === "1,234";
  if (!groupsThousands && column.reading?.format !== "1234,5") return undefined;
  const parts = "TRY_CAST(string_split(trim(value), ',') AS INTEGER[])";
  const isList = [
    hasShapeSql("value", groupsThousands ? "[1-9]\\d\\d(?:,[1-9]\\d\\d)+" : "[1-9]\\d{0,2},[1-9]\\d{0,2}"),
    `list_unique(${parts}) = len(${parts})`,
    ...(groupsThousands || delimiter === ";" ? [`list_sort(${parts}) = ${parts}`] : []),
    ...(delimiter === ";" && !groupsThousands ? [`list_max(${parts}) <= ${MOST_ANSWERS}`] : []),
  ];
  const hasComma = "contains(value, ',')";
  const exceptions = await written.first(
    "value",
    `${hasComma} AND NOT ${joinConditions(isList, "AND")}`,
    null,
    1,
  );
  if (exceptions.length > 0) return undefined;
  const found = await tally({ ...tableColumn(column.stored, null), counts: written }, hasComma);
  // Halves, as in 1,5 and 2,5, are numbers.
  return found.values.every(({ value }) => String(value).trim().endsWith(",5")) ? undefined : found;
}
