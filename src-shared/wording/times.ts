/** When something ran, from its ISO timestamp: "2026-03-14 09:30:05 UTC". */
export function formatMoment(timestamp: string, to: "minute" | "second" = "second"): string {
  return `${timestamp.slice(0, to === "minute" ? 16 : 19).replace("T", " ")} UTC`;
}

/** The day on this machine's clock, as "2026-03-14". Swedish is the locale that writes dates so. */
export function formatLocalDay(timestamp: string): string {
  return new Date(timestamp).toLocaleDateString("sv-SE");
}
