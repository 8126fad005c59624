import type { ChecksReport } from "../schema/check-results.ts";
import { formatShare } from "../wording/numbers.ts";
import type { Chart } from "./document.ts";

const MOST_BARS = 12;

/** The checks that found rows at fault, the largest share first. */
export function checksCharts({ results }: ChecksReport): Chart[] {
  const bars = results
    .flatMap(({ name, failedRows, judgedRows }) =>
      failedRows && judgedRows
        ? { label: name, size: failedRows / judgedRows, figure: formatShare(failedRows, judgedRows) }
        : [],
    )
    .sort((a, b) => b.size - a.size);
  if (bars.length < 2) return [];
  const caption = `Share of the rows that each check judged${bars.length > MOST_BARS ? `; the largest ${MOST_BARS}` : ""}`;
  return [
    {
      type: "chart",
      title: ["Failing rows"],
      caption,
      category: "number",
      full: 1,
      bars: bars.slice(0, MOST_BARS),
    },
  ];
}
