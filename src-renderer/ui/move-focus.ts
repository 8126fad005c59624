/** Moves the focus by `step` among the matching elements, stopping at the ends. From outside, it takes the first. */
export function moveFocus(within: Element | null, selector: string, step: number): void {
  const stops = [...(within?.querySelectorAll<HTMLElement>(selector) ?? [])];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  // From between two stops, as on a heading, a step of one reaches the nearer on that side.
  const focused = document.activeElement;
  const isInside = at < 0 && focused !== within && focused !== null && within?.contains(focused);
  const before = isInside
    ? stops.filter((stop) => stop.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING).length
    : 0;
  const wanted = at >= 0 ? at + step : isInside ? before + step - Number(step > 0) : 0;
  const next = stops[Math.max(0, Math.min(stops.length - 1, wanted))];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}
