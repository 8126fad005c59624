import type { ColumnComparison, ColumnDrift, DriftSignal } from "../schema/comparison.ts";
import { advancesAs } from "./advancing.ts";
import { categoriesOf, onlyIn } from "./categories.ts";
import { membershipSignals, shareSignals } from "./category-drift.ts";
import { both, pairAsRead, type Pair } from "./column-pair.ts";
import { Curve } from "./curve.ts";
import { distributionSignal } from "./distribution-drift.ts";
import type { FullDriftSettings } from "./drift-defaults.ts";
import { categoryOverlay, rangeOverlay } from "./overlay.ts";
import { rateSignals } from "./rate-drift.ts";

export type Judgement = Pick<ColumnComparison, "drift" | "newCategories" | "goneCategories" | "overlay">;

export function notJudged(summary: string): Judgement {
  const drift = { drifted: false, method: null, score: null, summary, signals: [] };
  return { drift, newCategories: [], goneCategories: [], overlay: null };
}

/** How many times its threshold a signal's score is, which makes the methods comparable. */
export function strength(signal: DriftSignal | undefined): number {
  // Rare values come and go with every load, so short of drift they should lead no sentence and no ranking.
  if (signal === undefined || (!signal.drifted && signal.method.endsWith("-categories"))) return 0;
  return signal.score / Math.max(signal.threshold, 1e-6);
}

export function judgeColumn(pair: Pair, settings: FullDriftSettings): Judgement {
  const { baseline, current } = pair;
  const { name } = current;
  if (settings.ignore.includes(name)) return notJudged(`${name} is left out of drift by the settings`);
  if (baseline.rows === 0 || current.rows === 0) return notJudged(`${name} has no rows to compare`);
  const signals = rateSignals(pair, settings);
  const obstacle = whyValuesAreNotCompared(pair);
  if (obstacle !== null) return { ...notJudged(obstacle), drift: conclude(signals, obstacle) };

  const curves = both(pair, (side) => Curve.of(side));
  const kinds = both(pair, categoriesOf);
  const closed = kinds !== null && kinds.baseline.closed && kinds.current.closed;
  const asRead = pairAsRead(pair);
  const advancing = advancesAs(asRead ?? pair);
  const isNumber = current.category === "number";
  if (advancing === null) {
    const spread = both(asRead ?? pair, (side) => Curve.of(side));
    // The lengths of a closed set of texts only repeat what its shares say.
    if (spread && (isNumber || asRead || !closed))
      signals.push(distributionSignal(asRead ?? pair, spread, settings));
    if (kinds && !isNumber) signals.push(...shareSignals(name, kinds, settings));
    if (kinds) signals.push(...membershipSignals(name, kinds, settings));
  }
  const drift = conclude(
    signals,
    advancing && `${name} is ${advancing} that moves on with each load, which is not drift`,
  );
  const byCategory =
    kinds && (closed || curves === null || (drift.method === "jensen-shannon" && drift.drifted));
  return {
    drift,
    newCategories: kinds && !advancing ? onlyIn(kinds.current, kinds.baseline) : [],
    goneCategories: kinds && !advancing ? onlyIn(kinds.baseline, kinds.current) : [],
    overlay: byCategory ? categoryOverlay(current, kinds) : curves && rangeOverlay(current, curves),
  };
}

function whyValuesAreNotCompared({ baseline, current }: Pair): string | null {
  const { name } = current;
  if (current.present === 0) return `${name} is always missing${baseline.present === 0 ? ", as before" : ""}`;
  if (baseline.present === 0) return `${name} was always missing in the baseline`;
  if (baseline.unavailable !== null || current.unavailable !== null) return `${name} could not be measured`;
  if (baseline.category !== current.category) {
    return `${name} changed from ${baseline.type} to ${current.type}, so its values were not compared`;
  }
  return baseline.distribution && current.distribution
    ? null
    : `${name} has no stored distribution to compare`;
}

/** `otherwise` is what to say when nothing drifted. */
function conclude(found: DriftSignal[], otherwise: string | null): ColumnDrift {
  const signals = found.toSorted(
    (a, b) =>
      Number(b.drifted) - Number(a.drifted) ||
      strength(b) - strength(a) ||
      Number(a.method === "missing-rate") - Number(b.method === "missing-rate"),
  );
  const [lead] = signals;
  if (lead === undefined) return notJudged(otherwise ?? "").drift;
  const { drifted, method, score } = lead;
  const doubt = score > lead.threshold ? "could be chance with this many rows" : "is within the limit";
  const quiet = otherwise ?? (score === 0 ? lead.summary : `${lead.summary}, which ${doubt}`);
  return { drifted, method, score, summary: drifted ? lead.summary : quiet, signals };
}
