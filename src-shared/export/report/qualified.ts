import type { Precision, Report } from "../../schema/report.ts";

const QUALIFIERS: Record<Precision, string> = {
  exact: "",
  sampled: " in the sample",
  metadata: " from metadata",
};

/** Marks a heading or a count that is not exact, so that it stays true when quoted alone. */
export function qualified(text: string, { run }: Report): string {
  return text + QUALIFIERS[run.precision];
}
