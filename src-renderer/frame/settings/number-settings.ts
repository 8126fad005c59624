import { settingsSchema, type Settings } from "../../../src-shared/schema/settings.ts";
import { readNumber, type NumberKind } from "../../../src-shared/wording/typed-number.ts";

const MIB = 1024 ** 2;

export interface NumberSetting {
  key: Exclude<keyof Settings, "theme" | "opensOn" | "instanceMetadata" | "awsProfile" | "requesterPays">;
  label: string;
  unit: string;
  /** The stored value of one unit. */
  scale?: number;
  hint: string;
  /** What to give, for when something else is typed. */
  takes: string;
}

export const NUMBER_SETTINGS: NumberSetting[] = [
  {
    key: "sampleRows",
    label: "Default sample",
    unit: "rows",
    hint: "What a large or remote source starts with.",
    takes: "a whole number, 1 or more",
  },
  {
    key: "cacheBudget",
    label: "Cache budget",
    unit: "MiB",
    scale: MIB,
    hint: "Rows kept in memory, so that counts open at once.",
    takes: "a number, 0 or more",
  },
  {
    key: "memoryLimit",
    label: "Memory limit",
    unit: "MiB",
    scale: MIB,
    hint: "For each window. Past it, work spills to disk.",
    takes: "64 or more, or nothing for 40% of the memory",
  },
  {
    key: "localCopyLimit",
    label: "Copy limit",
    unit: "MiB",
    scale: MIB,
    hint: "For all local copies of remote data. 0 keeps none.",
    takes: "a number, 0 or more",
  },
  {
    key: "stallSeconds",
    label: "Remote timeout",
    unit: "seconds",
    hint: "How long a store may send nothing.",
    takes: "a number above 0, up to 3,600",
  },
  {
    key: "keepQueriesDays",
    label: "Keep queries",
    unit: "days",
    hint: "In the history of checks, unless the setup says.",
    takes: "a number, 0 or more",
  },
];

export function shownNumber({ key, scale = 1 }: NumberSetting, settings: Settings): string {
  const value = settings[key];
  return value === null ? "" : (value / scale).toLocaleString("en-US", { maximumFractionDigits: 2 });
}

/** The value to store, or undefined when the setting cannot take what was typed. */
export function typedNumber(setting: NumberSetting, typed: string): number | null | undefined {
  const read = Number(readNumber(typed, kindOf(setting)));
  const value = setting.scale ? Math.round(read * setting.scale) : read;
  return settingsSchema.shape[setting.key].safeParse(typed.trim() === "" ? null : value).data;
}

export function kindOf({ key }: NumberSetting): NumberKind {
  return key === "sampleRows" ? "whole" : "any";
}
