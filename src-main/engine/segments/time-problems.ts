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
import { isInstant } from "../db/types.ts";
import { noFormatMessage } from "../sql/time-sql.ts";
import { holdsNoValue } from "../sql/typed-rows.ts";
import { clockProblems } from "../table/clock-problems.ts";
import { filesInScope } from "../table/scope.ts";
import { problemIf, unknownColumns, type Vetting } from "../table/vetting.ts";
import { tooManySegments } from "./count-segments.ts";

export async function timeProblems(vetting: Vetting): Promise<SetupProblem[]> {
  const { setup } = vetting;
  const measures = setup.grain !== undefined || intervalPairs(setup).length > 0;
  return [
    ...(await clockProblems(vetting)),
    ...Object.keys(setup.textAsTime ?? {}).flatMap((column) =>
      unknownColumns(vetting, `textAsTime.${column}`, [column]),
    ),
    ...(await grainProblems(vetting)),
    ...(await intervalProblems(vetting)),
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

async function grainProblems(vetting: Vetting): Promise<SetupProblem[]> {
  const {
    setup,
    opened: { source },
    rowsInScope = 0,
  } = vetting;
  const { grain } = setup;
  if (grain === undefined) return [];
  const column = grainColumn(grain);
  if (column !== undefined) return columnProblems(vetting, "grain", column, grainWindow(grain) !== undefined);
  const chunk = typeof grain === "object" && "chunk" in grain ? grain.chunk : undefined;
  if (chunk !== undefined && !(Number.isSafeInteger(chunk) && chunk >= 1))
    return [{ field: "grain", message: "A chunk must be a whole number of rows, 1 or more." }];
  const files = filesInScope(setup, source.description) ?? source.description.files;
  const segments = chunk === undefined ? files.length : Math.ceil(rowsInScope / chunk);
  const columns = (setup.scope?.columns ?? source.columns).length;
  return problemIf(segments > mostSegments(columns), "grain", tooManySegments(grain, columns).message);
}

async function intervalProblems(vetting: Vetting): Promise<SetupProblem[]> {
  const {
    setup,
    opened: { source },
  } = vetting;
  const { roles = {}, intervals = [], latencyOver } = setup;
  const problems = problemIf(
    latencyOver !== undefined && parseDuration(latencyOver) === null,
    "latencyOver",
    `"${latencyOver ?? ""}" is not a duration. ${DURATION_HINT}`,
  );
  for (const role of ROLES) {
    const column = roles[role];
    if (column !== undefined)
      problems.push(...(await columnProblems(vetting, `roles.${role}`, column, true)));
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
      else problems.push(...(await columnProblems(vetting, field, endColumn(setup, name), true)));
    }
    const same = endColumn(setup, ends[0]) === endColumn(setup, ends[1]);
    problems.push(...problemIf(same, field, "An interval's start and end must be different columns."));
  }
  return problems;
}

async function columnProblems(
  vetting: Vetting,
  field: string,
  name: string,
  needsTimes: boolean,
): Promise<SetupProblem[]> {
  const { setup } = vetting;
  const unknown = unknownColumns(vetting, field, [name]);
  if (unknown.length > 0) return unknown;
  if (setup.scope?.columns?.includes(name) === false)
    return [{ field, message: `"${name}" is not among the chosen columns. Choose it too.` }];
  if (!needsTimes || timeSource(setup, name).format !== undefined) return [];
  return problemIf(!(await mayHoldTimes(vetting, name)), field, noFormatMessage(name));
}

/** First rows that are all missing, or that read both day-first and month-first, leave it to the run. */
async function mayHoldTimes(vetting: Vetting, name: string): Promise<boolean> {
  const column = await vetting.opened.typed(vetting.job, name);
  if (column === undefined || isInstant(column.type) || holdsNoValue(column)) return true;
  if (column.reading === null) return false;
  const { columns, rows } = await vetting.opened.preview(vetting.job);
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
