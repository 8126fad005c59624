import type { Choice } from "./choice-menu.tsx";

/** A choice for each value, with `current` chosen. */
export function choicesOf<T>(
  values: readonly T[],
  current: unknown,
  label: (value: T) => string,
  choose: (value: T) => void,
): Choice[] {
  return values.map((value) => ({
    label: label(value),
    chosen: value === current,
    choose: () => choose(value),
  }));
}
