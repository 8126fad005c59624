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
