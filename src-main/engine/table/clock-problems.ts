import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import { Zone } from "../../../src-shared/segments/zones.ts";
import type { Job } from "../db/job.ts";
import { quoteText } from "../db/quote.ts";
import { isTimeFormat } from "../values/time-notations.ts";
import { problemIf, type Vetting } from "./vetting.ts";

/** Faults of the settings that say how times are read. They are the setup's own, whatever the data holds. */
export async function clockProblems({ job, setup }: Pick<Vetting, "job" | "setup">): Promise<SetupProblem[]> {
  const { timeZone, textAsTime = {} } = setup;
  const problems = problemIf(
    timeZone !== undefined && !(await isZone(job, timeZone)),
    "timeZone",
    `"${timeZone ?? ""}" is not a time zone. Give a name such as Europe/Berlin, or UTC.`,
  );
  for (const [column, format] of Object.entries(textAsTime)) {
    const message = await formatFault(job, format);
    if (message !== null) problems.push({ field: `textAsTime.${column}`, message });
  }
  return problems;
}

/** Node and DuckDB must both know it. */
async function isZone(job: Job, name: string): Promise<boolean> {
  try {
    new Zone(name).offsetAt(0);
  } catch {
    return false;
  }
  return job.accepts(`SELECT timezone(${quoteText(name)}, TIMESTAMP '2000-01-01')::VARCHAR`);
}

/** Why this is no format for a date or time; null when it is one. */
export async function formatFault(job: Job, format: string): Promise<string | null> {
  const isFormat = /%-?[YyGcx]/.test(format) && (await isTimeFormat(job, format));
  return isFormat ? null : `"${format}" is not a time format. Write one with a year, such as %d/%m/%Y %H:%M.`;
}
