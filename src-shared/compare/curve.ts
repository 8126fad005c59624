import { bisectLeft, bisectRight, range } from "d3-array";
import type { Scalar } from "../schema/scalar.ts";
import type { Grid } from "../schema/stored-distribution.ts";
import type { Side } from "./column-pair.ts";

/** A number as it is, and a date, time or time of day in milliseconds. */
export function positionOf(point: Scalar): number {
  if (typeof point !== "string") return point === null ? NaN : Number(point);
  if (Number.isFinite(Number(point))) return Number(point);
  return Date.parse(/^\d\d:/.test(point) ? `1970-01-01T${point}Z` : point);
}

/** A column's cumulative distribution, as far as its stored grid tells it. */
export class Curve {
  readonly positions: number[];
  readonly count: number;

  private constructor(readonly grid: Grid) {
    this.positions = grid.points.map(positionOf);
    this.count = grid.upTo.at(-1) ?? 0;
  }

  /** Null without a grid, or with times past the years that a Date holds. */
  static of({ distribution }: Side): Curve | null {
    const curve = distribution?.grid ? new Curve(distribution.grid) : null;
    return curve && curve.count > 0 && curve.positions.every(Number.isFinite) ? curve : null;
  }

  get min(): number {
    return this.positions[0] ?? NaN;
  }

  get max(): number {
    return this.positions.at(-1) ?? NaN;
  }

  /** The least and the most rows that can lie below a position, or up to it. They are equal at a point of the grid. */
  rowsBefore(position: number, inclusive: boolean): [number, number] {
    const { below, upTo } = this.grid;
    const next = (inclusive ? bisectRight : bisectLeft)(this.positions, position);
    const [least, most] = [upTo[next - 1] ?? 0, below[next] ?? this.count];
    if (this.positions[inclusive ? next - 1 : next] !== position) return [least, most];
    return inclusive ? [least, least] : [most, most];
  }

  /** Takes the rows between two points to be evenly spread. */
  estimateBelow(position: number): number {
    const [least, most] = this.rowsBefore(position, false);
    if (least === most) return least;
    const next = bisectLeft(this.positions, position);
    const [from = position, to = position] = [this.positions[next - 1], this.positions[next]];
    return least + (most - least) * ((position / 2 - from / 2) / (to / 2 - from / 2));
  }

  /** The value of the row at this percentile, rounding down. */
  percentile(percent: number): number {
    const row = Math.floor(((this.count - 1) * percent) / 100) + 1;
    return this.positions[bisectLeft(this.grid.upTo, row)] ?? this.max;
  }

  /** P1 to P99, which a few wild values cannot move. */
  innerPercentiles(): number[] {
    return range(1, 100).map((percent) => this.percentile(percent));
  }
}
