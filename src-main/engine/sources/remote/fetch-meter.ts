import { counted, formatBytes, formatCount } from "../../../../src-shared/wording/numbers.ts";
import type { Job } from "../../db/job.ts";
import type { RemoteObject } from "./list-objects.ts";
import { totalBytes } from "./local-copies.ts";

const TELL_EVERY_MS = 100;

/** Tells a job's listener how far a fetch is, in objects and bytes. */
export class FetchMeter {
  /** Hears the bytes so far, and may end the fetch by throwing. */
  onBytes: ((bytes: number) => void) | undefined;
  private readonly arrived = new Map<string, number>();
  private readonly total: number | null;
  private bytes = 0;
  private finished = 0;
  private toldAt = 0;

  /** With `whole` off, only a part of each object may be needed, so the bytes have no total. */
  constructor(
    private readonly job: Job,
    private readonly stage: string,
    private readonly objects: RemoteObject[],
    whole: boolean = true,
  ) {
    this.total = whole && objects.every(({ bytes }) => bytes !== null) ? totalBytes(objects) : null;
    if (objects.length > 0) this.tell(true);
  }

  /** `bytes` is all that has come of it, and starts again from 0 on a retry. */
  note({ id }: RemoteObject, bytes: number): void {
    this.bytes += bytes - (this.arrived.get(id) ?? 0);
    this.arrived.set(id, bytes);
    this.onBytes?.(this.bytes);
    this.tell(false);
  }

  finishOne(): void {
    this.tell(++this.finished === this.objects.length);
  }

  private tell(atOnce: boolean): void {
    const { stage, total, bytes, finished, objects } = this;
    if (!atOnce && Date.now() - this.toldAt < TELL_EVERY_MS) return;
    if (bytes > 0) this.toldAt = Date.now();
    const size = formatBytes(bytes) + (total === null ? "" : ` of ${formatBytes(total)}`);
    this.job.options.onProgress?.({
      stage,
      readsSource: true,
      fraction: total ? bytes / total : objects.length > 1 ? finished / objects.length : null,
      rowsSeen: null,
      fetched: `${size} · ${formatCount(finished)} of ${counted(objects.length, "object")}`,
    });
  }
}
