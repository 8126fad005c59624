let names: Set<string> | undefined;

/** Whether it is a country's English name, in any letter case. Iceland is no slip for Ireland. */
export function isCountryName(text: string): boolean {
  if (names === undefined) {
    const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
    const letters = Array.from({ length: 26 }, (_, at) => String.fromCharCode(65 + at));
    names = new Set(letters.flatMap((a) => letters.flatMap((b) => regions.of(a + b)?.toLowerCase() ?? [])));
  }
  return names.has(text.toLowerCase());
}
