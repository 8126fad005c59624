import { hash } from "node:crypto";

/** Draws that are the same for the same seed, on every platform. */
export class SeededRandom {
  private draws = 0;

  constructor(private readonly seed: number) {}

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return parseInt(hash("sha1", `${this.seed}:${this.draws++}`).slice(0, 8), 16) / 2 ** 32;
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** Earlier choices come up more often, as in most real categories. */
  favouring<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.fraction() ** 2 * choices.length)] as T;
  }

  /** `count` different items. */
  some<T>(items: readonly T[], count: number): T[] {
    const positions = new Set<number>();
    while (positions.size < Math.min(count, items.length)) positions.add(this.integer(0, items.length - 1));
    return [...positions].map((position) => items[position] as T);
  }
}
