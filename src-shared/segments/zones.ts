import { DAY_MS } from "./windows.ts";

const OFFSET = /GMT(?:([+-])(\d\d):(\d\d)(?::(\d\d))?)?$/;

/** A time zone's clock. Its constructor throws a RangeError for a name that is no zone's. */
export class Zone {
  private readonly format: Intl.DateTimeFormat;
  private readonly offsets = new Map<number, number>();

  constructor(name: string = "UTC") {
    this.format = new Intl.DateTimeFormat("en-US", { timeZone: name, timeZoneName: "longOffset" });
  }

  /** The milliseconds by which its clock is ahead of UTC at this instant. */
  offsetAt(instant: number): number {
    let offset = this.offsets.get(instant);
    if (offset === undefined) {
      const [, sign, hours = 0, minutes = 0, seconds = 0] = OFFSET.exec(this.format.format(instant)) ?? [];
      offset =
        (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
      this.offsets.set(instant, offset);
    }
    return offset;
  }

  /** How often its clock shows this time: never when it is put forward over it, and twice when it is put back. */
  timesShown(clock: number): number {
    const midnight = Math.floor(clock / DAY_MS) * DAY_MS;
    const around = [this.offsetAt(midnight - DAY_MS), this.offsetAt(midnight + 2 * DAY_MS)];
    if (around[0] === around[1]) return 1;
    return around.filter((offset) => this.offsetAt(clock - offset) === offset).length;
  }
}
