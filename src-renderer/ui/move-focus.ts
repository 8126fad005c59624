/** Moves the focus by `step` among the matching elements, stopping at the ends. From elsewhere, it takes the first. */
export function moveFocus(within: Element | null, selector: string, step: number): void {
  const stops = [...(within?.querySelectorAll<HTMLElement>(selector) ?? [])];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  const next = stops[at < 0 ? 0 : Math.max(0, Math.min(stops.length - 1, at + step))];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}
