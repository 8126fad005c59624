import { formatCount } from "../../src-shared/wording/numbers.ts";
import { readingOf, readNumber } from "../../src-shared/wording/typed-number.ts";
import type { Prompt } from "./use-text-prompt.tsx";

/** Undefined for anything but a whole number that is `least` or more. */
export function wholeNumber(text: string, least: number): number | undefined {
  const value = Number(readNumber(text, "whole"));
  return Number.isSafeInteger(value) && value >= least ? value : undefined;
}

export function wholeNumberProblem(text: string, least: number): string | undefined {
  return wholeNumber(text, least) === undefined
    ? `Enter a whole number, ${formatCount(least)} or more.`
    : undefined;
}

/** What a prompt for a whole number says of its text. */
export function wholeNumberPrompt(least: number): Pick<Prompt, "problemOf" | "hintOf"> {
  return { problemOf: (text) => wholeNumberProblem(text, least), hintOf: (text) => readingOf("whole", text) };
}
