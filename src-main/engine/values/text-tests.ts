import { quoteText } from "../db/quote.ts";
import { hasShapeSql } from "./notation.ts";
import { ANY_NUMBER, ANY_WHOLE_NUMBER } from "./number-notations.ts";
import { ANY_CLOCK, ANY_DATE, ANY_DATE_TIME, isRealDaySql } from "./time-notations.ts";

// Each is a condition on a VARCHAR expression. They run on millions of ordinary texts, so a cheap test comes first.

export function isDigits(text: string): string {
  return `(CASE WHEN ${text} >= '0' AND ${text} < ':' THEN regexp_full_match(${text}, '[0-9]+') ELSE false END)`;
}

/** Digits, signs, marks and the space all sort before the colon. */
export function mayBeNumber(text: string): string {
  return `${text} < ':' OR starts_with(${text}, '−')`;
}

export function readsAsWholeNumber(text: string): string {
  // 1.234 is far more often a fraction than a thousand.
  const test = `${hasShapeSql(text, ANY_WHOLE_NUMBER)} AND NOT ${hasShapeSql(text, "[^.]*\\.\\d+")}`;
  return `(CASE WHEN ${mayBeNumber(text)} THEN ${test} ELSE false END)`;
}

/** Any plain or grouped number, with either decimal mark. */
export function readsAsNumber(text: string): string {
  // Hashes and UUIDs often start with a digit, but seldom lack all of b, c and d.
  const isHexadecimal = ["b", "c", "d"].map((letter) => `contains(${text}, '${letter}')`).join(" OR ");
  return `(CASE
    WHEN ${mayBeNumber(text)} THEN CASE WHEN ${isHexadecimal} THEN false ELSE ${hasShapeSql(text, ANY_NUMBER)} END
    WHEN strlen(${text}) IN (3, 8) THEN lower(${text}) IN ('inf', 'nan', 'infinity')
    ELSE false
  END)`;
}

/** A date that starts with a letter starts with a month or a weekday, and has a space soon after. */
function readsAsReal(text: string, mayBe: string, shape: string, day: string): string {
  return `(CASE
    WHEN strlen(${text}) > 50 OR NOT (${mayBe}) THEN false
    WHEN ${text} >= ':' AND NOT contains(${text}, ' ') THEN false
    WHEN ${hasShapeSql(text, shape)} THEN ${isRealDaySql(day)}
    ELSE false
  END)`;
}

export function readsAsDate(text: string): string {
  return readsAsReal(text, `strlen(${text}) BETWEEN 6 AND 11 OR contains(${text}, ' ')`, ANY_DATE, text);
}

export function readsAsDateTime(text: string): string {
  return readsAsReal(
    text,
    `contains(${text}, ':')`,
    ANY_DATE_TIME,
    `regexp_replace(${text}, ${quoteText(`${ANY_CLOCK} *$`)}, '', 'i')`,
  );
}

export function readsAsTime(text: string): string {
  return `(${readsAsDate(text)} OR ${readsAsDateTime(text)})`;
}
