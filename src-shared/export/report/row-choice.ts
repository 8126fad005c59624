import { fullSample } from "../../sampling.ts";
import type { Report } from "../../schema/report.ts";
import type { Sample } from "../../schema/sample.ts";
import { describeFilter } from "../../wording/filters.ts";
import { formatCount, listed } from "../../wording/numbers.ts";

const MOST_NAMES = 12;

/** The settings that chose which rows and columns were measured. */
export function rowChoiceLines({ setup: { sample, scope = {}, filters = [] }, run }: Report): string[] {
  const { columns, files, partitions = {}, rows, unfiltered } = scope;
  return [
    ...(run.precision === "sampled" ? [`Sample: ${describeSample(sample)}`] : []),
    ...(columns ? [`Only the columns: ${listed(columns, MOST_NAMES)}`] : []),
    ...(files ? [`Only the files: ${listed(files, MOST_NAMES)}`] : []),
    ...Object.entries(partitions).map(
      ([name, values]) => `Only the ${name} partitions: ${listed(values, MOST_NAMES)}`,
    ),
    ...(rows ? [`Only the rows: ${formatCount(rows.from)} to ${formatCount(rows.to)}`] : []),
    ...(unfiltered ? [] : filters.map((filter) => `Filter: ${describeFilter(filter)}`)),
  ];
}

function describeSample(sample: Sample | undefined): string {
  const { method, seed, column = "", window = "value" } = fullSample(sample);
  if (method === "first") return "the first rows";
  return `${method === "equal-per-value" ? `equal per ${window} of ${column}` : "random"}, seed ${seed}`;
}
