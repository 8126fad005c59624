type Value = string | number | boolean;

/**
 * Values between commas. One that holds a comma or a quote, is empty, or starts or ends with a space
 * goes in double quotes, as in CSV.
 */
export function parseValueList(text: string): string[] {
  const values = Array.from(text.matchAll(/\s*"((?:[^"]|"")*)"\s*(?:,|$)|([^,]+)/g)).flatMap(
    ([, quoted, bare = ""]) => quoted?.replaceAll('""', '"') ?? (bare.trim() || []),
  );
  return [...new Set(values)];
}

export function formatValueList(values: readonly Value[]): string {
  return values
    .map(String)
    .map((text) => (/^$|^\s|\s$|[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text))
    .join(", ");
}

/** A typed bound: nothing, a number where that loses no digit, or else the text. */
export function parseBound(typed: string): string | number | undefined {
  const text = typed.trim();
  if (text === "") return undefined;
  return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) && text.replace(/\D/g, "").length <= 15 ? Number(text) : text;
}

/** Below zero when `a` is the lower bound. Numbers go by value, and times, being ISO 8601, by their text. */
export function compareBounds(a: string | number, b: string | number): number {
  const difference = Number(a) - Number(b);
  if (!Number.isNaN(difference)) return difference;
  const [first, second] = [a, b].map((bound) => String(bound).replace(/(?<=\d)T(?=\d)/, " ")) as [
    string,
    string,
  ];
  return Number(first > second) - Number(first < second);
}

export function boundsText({ min, max }: { min?: string | number; max?: string | number }): string {
  if (min === undefined) return max === undefined ? "within no bounds" : `at most ${max}`;
  return max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
}
