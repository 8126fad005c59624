import type { Window } from "../schema/sample.ts";
import type { TimeReport } from "../schema/segments.ts";
import type { Setup } from "../schema/setup.ts";
import type { TimeSource } from "../schema/time-selection.ts";
import type { Grain, Role } from "../schema/time-setup.ts";

export const ROLE_TITLES: Record<Role, string> = {
  event: "event",
  created: "created",
  received: "received",
  processed: "processed",
  published: "published",
  validFrom: "valid from",
  validTo: "valid to",
};
export const ROLES = Object.keys(ROLE_TITLES) as Role[];

/** The order in which things happen to a record. */
const LIFE: Role[] = ["event", "created", "received", "processed", "published"];

const MOST_SEGMENTS = 20_000;
const MOST_SEGMENT_CELLS = 4_000_000;

/** The limit on a grain's segments. It is lower for a table of over 200 columns. */
export function mostSegments(columns: number): number {
  return Math.min(MOST_SEGMENTS, Math.floor(MOST_SEGMENT_CELLS / columns));
}

export function noTimeReport(): TimeReport {
  return { grain: null, segments: [], trends: [], gaps: null, intervals: [], intervalTotals: [] };
}

/** Whether the setup has any key of this folder's concern. A run without one loads none of the rest. */
export function usesTime(setup: Setup): boolean {
  const { timeZone, textAsTime, roles, intervals, latencyOver, grain, compare, expected } = setup;
  return [timeZone, textAsTime, roles, intervals, latencyOver, grain, compare, expected].some(
    (value) => value !== undefined,
  );
}

export function isRole(name: string): name is Role {
  return Object.hasOwn(ROLE_TITLES, name);
}

/** Each role with the next one in a record's life that has a column, and valid from with valid to. */
export function naturalPairs(roles: Setup["roles"] = {}): [Role, Role][] {
  return [LIFE, ["validFrom", "validTo"] satisfies Role[]].flatMap((chain) => {
    const given = chain.filter((role) => roles[role] !== undefined);
    return given.flatMap((start, index): [Role, Role][] => {
      const end = given[index + 1];
      return end ? [[start, end]] : [];
    });
  });
}

/** The starts and ends that a run measures. */
export function intervalPairs({ intervals, roles }: Setup): [string, string][] {
  return intervals ?? naturalPairs(roles);
}

/** The column of an interval's start or end: its role's, or else the column of that name. */
export function endColumn({ roles }: Setup, name: string): string {
  return (isRole(name) ? roles?.[name] : undefined) ?? name;
}

/** Roles that are in no interval. Setup names them, but they do not stop a run. */
export function idleRoles(setup: Setup): Role[] {
  const used = intervalPairs(setup).flat();
  return ROLES.filter((role) => setup.roles?.[role] !== undefined && !used.includes(role));
}

/** How the setup reads a column as times. */
export function timeSource({ textAsTime = {}, timeZone }: Setup, column: string): TimeSource {
  return {
    column,
    ...(Object.hasOwn(textAsTime, column) && { format: textAsTime[column] }),
    ...(timeZone !== undefined && timeZone !== "UTC" && { zone: timeZone }),
  };
}

export function grainWindow(grain: Grain | undefined): Window | undefined {
  return typeof grain === "object" && "window" in grain ? grain.window : undefined;
}

export function grainColumn(grain: Grain | undefined): string | undefined {
  if (typeof grain !== "object" || "chunk" in grain) return undefined;
  return "window" in grain ? grain.column : grain.partition;
}

export function baselineOf({ compare }: Setup): string | undefined {
  return typeof compare === "object" ? compare.baseline : undefined;
}
