import { AssayError } from "../../../src-shared/assay-error.ts";
import type { SetupProblem } from "../../../src-shared/schema/read-plan.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import { DURATION_HINT, parseDuration } from "../../../src-shared/segments/durations.ts";
import {
  baselineOf,
  endColumn,
  grainColumn,
  grainWindow,
  intervalPairs,
  isRole,
  mostSegments,
  ROLES,
  timeSource,
} from "../../../src-shared/segments/time-setup.ts";
import { parseClock } from "../../../src-shared/segments/windows.ts";
import { Zone } from "../../../src-shared/segments/zones.ts";
import { quoteText } from "../db/sql.ts";
import { isInstant } from "../db/types.ts";
import { holdsNoValue } from "../rows/table.ts";
import { filesInScope } from "../session/scope.ts";
import { problemIf, unknownColumns, type SetupCheck } from "../session/setup-check.ts";
import { tooManySegments } from "./count-segments.ts";
import { formatFault } from "./fit-formats.ts";
import { noFormatMessage } from "./time-sql.ts";

export async function timeProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const { setup } = check;
  const measures = setup.grain !== undefined || intervalPairs(setup).length > 0;
  return [
    ...(await zoneProblems(check)),
    ...(await formatProblems(check)),
    ...(await grainProblems(check)),
    ...(await intervalProblems(check)),
    ...expectedProblems(setup),
    ...problemIf(
      baselineOf(setup) !== undefined && setup.grain === undefined,
      "compare",
      "A baseline is one of the segments. Choose a grain.",
    ),
    ...problemIf(
      measures && setup.values === "metadata",
      "values",
      "Segments and intervals need the values. Read the values, or remove the grain and the roles.",
    ),
  ];
}

async function zoneProblems({ job, setup: { timeZone } }: SetupCheck): Promise<SetupProblem[]> {
  if (timeZone === undefined) return [];
  try {
    new Zone(timeZone).offsetAt(0);
    await job.all(`SELECT timezone(${quoteText(timeZone)}, TIMESTAMP '2000-01-01')::VARCHAR`);
    return [];
  } catch (error) {
    if (error instanceof AssayError) throw error;
    return [
      {
        field: "timeZone",
        message: `"${timeZone}" is not a time zone. Give a name such as Europe/Berlin, or UTC.`,
      },
    ];
  }
}

async function formatProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const problems: SetupProblem[] = [];
  for (const [column, format] of Object.entries(check.setup.textAsTime ?? {})) {
    const field = `textAsTime.${column}`;
    const fault = await formatFault(check.job, format);
    problems.push(
      ...unknownColumns(check, field, [column]),
      ...problemIf(fault !== null, field, fault ?? ""),
    );
  }
  return problems;
}

async function grainProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const { setup, source, rowsInScope = 0 } = check;
  const { grain } = setup;
  if (grain === undefined) return [];
  const column = grainColumn(grain);
  if (column !== undefined) return columnProblems(check, "grain", column, grainWindow(grain) !== undefined);
  const chunk = typeof grain === "object" && "chunk" in grain ? grain.chunk : undefined;
  if (chunk !== undefined && !(Number.isSafeInteger(chunk) && chunk >= 1))
    return [{ field: "grain", message: "A chunk must be a whole number of rows, 1 or more." }];
  const files = filesInScope(setup, source.description) ?? source.description.files;
  const segments = chunk === undefined ? files.length : Math.ceil(rowsInScope / chunk);
  const columns = (setup.scope?.columns ?? source.columns).length;
  return problemIf(segments > mostSegments(columns), "grain", tooManySegments(grain, columns).message);
}

async function intervalProblems(check: SetupCheck): Promise<SetupProblem[]> {
  const { setup, source } = check;
  const { roles = {}, intervals = [], latencyOver } = setup;
  const problems = problemIf(
    latencyOver !== undefined && parseDuration(latencyOver) === null,
    "latencyOver",
    `"${latencyOver ?? ""}" is not a duration. ${DURATION_HINT}`,
  );
  for (const role of ROLES) {
    const column = roles[role];
    if (column !== undefined) problems.push(...(await columnProblems(check, `roles.${role}`, column, true)));
  }
  for (const [index, ends] of intervals.entries()) {
    const field = `intervals.${index}`;
    for (const name of ends) {
      if (isRole(name) && roles[name] !== undefined) continue;
      if (isRole(name) && !source.columns.some((column) => column.name === name))
        problems.push({
          field,
          message: `No column has the role ${name}. Give it to one, or remove the interval.`,
        });
      else problems.push(...(await columnProblems(check, field, name, true)));
    }
    const same = endColumn(setup, ends[0]) === endColumn(setup, ends[1]);
    problems.push(...problemIf(same, field, "An interval's start and end must be different columns."));
  }
  return problems;
}

async function columnProblems(
  check: SetupCheck,
  field: string,
  name: string,
  needsTimes: boolean,
): Promise<SetupProblem[]> {
  const { setup } = check;
  const unknown = unknownColumns(check, field, [name]);
  if (unknown.length > 0) return unknown;
  if (setup.scope?.columns?.includes(name) === false)
    return [{ field, message: `"${name}" is not among the chosen columns. Choose it too.` }];
  if (!needsTimes || timeSource(setup, name).format !== undefined) return [];
  return problemIf(!(await mayHoldTimes(check, name)), field, noFormatMessage(name));
}

/** First rows that are all missing, or that read both day-first and month-first, leave it to the run. */
async function mayHoldTimes(check: SetupCheck, name: string): Promise<boolean> {
  const column = await check.typed(name);
  if (column === undefined || isInstant(column.type) || holdsNoValue(column)) return true;
  if (column.reading === null) return false;
  const { columns, rows } = await check.preview();
  const position = columns.findIndex((each) => each.name === name);
  const undecided =
    column.reading.staysText?.as === "time" || rows.every(({ cells }) => cells[position] === null);
  return undecided && columns[position]?.provisional === true;
}

function expectedProblems({ expected, grain }: Setup): SetupProblem[] {
  if (expected === undefined) return [];
  const window = grainWindow(grain);
  if (window === undefined)
    return [{ field: "expected", message: "Expected windows need a grain of hours, days, weeks or months." }];
  const [from, before] = [parseClock(expected.from ?? ""), parseClock(expected.before ?? "")];
  const unread = (key: "from" | "before", title: string, clock: number | null): SetupProblem[] =>
    problemIf(
      expected[key] !== undefined && clock === null,
      `expected.${key}`,
      `${title} must be a date such as 2024-01-31, or a time such as 2024-01-31 08:00.`,
    );
  return [
    ...problemIf(
      expected.windows === "weekdays" && window !== "hour" && window !== "day",
      "expected.windows",
      "Weekdays go with hours or days. Expect every window, or choose a finer grain.",
    ),
    ...unread("from", "From", from),
    ...unread("before", "Before", before),
    ...problemIf(
      from !== null && before !== null && from >= before,
      "expected.from",
      "From must be earlier than Before.",
    ),
  ];
}
