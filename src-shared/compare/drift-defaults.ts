import type { DriftSettings } from "../schema/drift-settings.ts";

export type FullDriftSettings = Required<DriftSettings>;

export const DRIFT_DEFAULTS: FullDriftSettings = {
  missingPoints: 5,
  rowFactor: 2,
  distance: 0.1,
  categoryPercent: 1,
  ignore: [],
};

/** A move is more than chance when its p-value is under this. A column takes several tests, hence so small. */
export const CHANCE = 0.001;

export function fullDriftSettings(settings: DriftSettings = {}): FullDriftSettings {
  const given = Object.entries<unknown>(settings).filter(([, value]) => value !== undefined);
  return { ...DRIFT_DEFAULTS, ...Object.fromEntries(given) };
}
