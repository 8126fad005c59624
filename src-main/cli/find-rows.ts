import { Option } from "commander";
import { AssayError } from "../../src-shared/assay-error.ts";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";
import { intervalCounts } from "../../src-shared/segments/intervals.ts";
import { listed } from "../../src-shared/wording/numbers.ts";
import { findFinding } from "./find-finding.ts";

const COUNTS = "bothEnds missingStart missingEnd unparsedStart unparsedEnd negative zero over".split(" ");

export interface ReportRowFlags {
  finding?: string;
  segment?: string;
  count?: string;
}

export function segmentOption(): Option {
  return new Option(
    "--segment <label>",
    "a segment of the grain; alone, or to narrow --finding or --count",
  ).conflicts("check");
}

export function countOption(): Option {
  return new Option("--count <name>", "a count of the one interval")
    .choices(COUNTS)
    .conflicts(["finding", "check"]);
}

/** The rows of a report that the flags name. */
export function findRows(report: Report, { finding, segment, count }: ReportRowFlags): Selection {
  if (count !== undefined) return findCount(report, count, segment);
  const found = finding === undefined ? undefined : findFinding(report, finding).selection;
  if (segment === undefined) return found ?? { type: "all" };
  const within = labelled(report.segments, ({ label }) => label, segment).selection;
  return found ? { type: "every", of: [within, found] } : within;
}

function findCount(
  { intervals, intervalTotals, setup }: Report,
  name: string,
  segment: string | undefined,
): Selection {
  const [total, another] = intervalTotals;
  if (total === undefined || another !== undefined)
    throw new AssayError(
      "bad-request",
      "--count needs exactly one interval. Name it with --interval START,END.",
    );
  const interval = segment === undefined ? total : labelled(intervals, (each) => each.segment, segment);
  const count = intervalCounts(interval, setup).find(({ key }) => key === name);
  if (count === undefined)
    throw new AssayError("bad-request", "--count over needs a threshold. Add --latency-over 1h.");
  return count.selection;
}

function labelled<Item>(items: Item[], labelOf: (item: Item) => string | null, label: string): Item {
  const item = items.find((each) => labelOf(each) === label);
  if (item !== undefined) return item;
  const labels = items.flatMap((each) => labelOf(each) ?? []);
  const hint = labels.length > 0 ? `They are ${listed(labels)}.` : "Choose the segments with --grain.";
  throw new AssayError("bad-request", `No segment is labelled "${label}". ${hint}`);
}
