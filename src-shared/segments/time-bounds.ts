const DATE_BOUND = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)/;

/** A bound such as 2024-01-31 or 2024-01-31 08:00. */
export function isDateBound(bound: unknown): bound is string {
  return typeof bound === "string" && DATE_BOUND.test(bound);
}

/** A bound typed as 2024/1/31 is written as 2024-01-31. Any other stays as it is. */
export function isoBound<Bound>(bound: Bound): Bound | string {
  if (!isDateBound(bound)) return bound;
  return bound.replace(DATE_BOUND, (_all, ...parts: string[]) =>
    parts
      .slice(0, 3)
      .map((part) => part.padStart(2, "0"))
      .join("-"),
  );
}

/** Such a bound is an instant. Any other is read on the clock of the setup's zone. */
export function hasOffset(bound: unknown): boolean {
  return /:\d\d(\.\d+)? ?(Z|[+-]\d[\d:]*)$/.test(String(bound));
}
