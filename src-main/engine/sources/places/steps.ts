import { bisectRight } from "d3-array";

/** Maps one count from 1 to another, such as rows to lines. It keeps only the points where their difference changes. */
export class Steps {
  private readonly starts: number[] = [];
  private readonly shifts: number[] = [];
  private shift = 0;

  /** Call it with rising numbers. Those that it does not hear of keep the difference of the one before. */
  note(from: number, to: number): void {
    if (to - from === this.shift) return;
    this.shift = to - from;
    this.starts.push(from);
    this.shifts.push(this.shift);
  }

  at(from: number): number {
    return from + (this.shifts[bisectRight(this.starts, from) - 1] ?? 0);
  }
}
