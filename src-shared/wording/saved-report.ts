import type { Report } from "../schema/report.ts";

/** Why a saved report cannot lead back to its rows, wherever its source may be. */
export function whyNoSource({ source, valuesLeftOut }: Report): string | undefined {
  const instead = "Open the data itself to see them.";
  if (valuesLeftOut) return `This report was saved without values, so it cannot open rows. ${instead}`;
  if (source.locations.length === 0 || source.locations.includes("-")) {
    return `This report was made from data that was not in a file, so its rows cannot be read again. ${instead}`;
  }
  return undefined;
}
