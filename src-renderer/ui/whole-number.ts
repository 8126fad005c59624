/** Reads "100000" or "100,000". Anything else, or less than `least`, is undefined. */
export function wholeNumber(text: string, least: number): number | undefined {
  if (!/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text.trim())) return undefined;
  const value = Number(text.replace(/\D/g, ""));
  return Number.isSafeInteger(value) && value >= least ? value : undefined;
}

export function wholeNumberProblem(text: string, least: number): string | undefined {
  return wholeNumber(text, least) === undefined ? `Enter a whole number, ${least} or more.` : undefined;
}
