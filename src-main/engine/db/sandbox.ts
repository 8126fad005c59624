import { AssayError } from "../../../src-shared/assay-error.ts";
import { Database } from "./database.ts";
import { Job } from "./job.ts";
import { quoteText } from "./quote.ts";

const DEFAULT_SECONDS = 60;
const MOST_SECONDS = 86_400;

/**
 * A DuckDB of its own for the user's SQL, since access settings hold for a whole instance.
 * Its queries go one at a time, on the one connection that was set up before the settings were locked.
 */
export class Sandbox {
  private constructor(
    private readonly database: Database,
    private readonly owner: Job,
  ) {}

  /** Runs Assay's own `statements`, then shuts out the network, extensions, settings and all files but `paths`. */
  static async open(owner: Job, statements: string[], paths: string[]): Promise<Sandbox> {
    const database = await Database.open(owner.database.options);
    try {
      await new Job(database, { signal: owner.options.signal }).run(
        [
          ...statements,
          `SET allowed_paths = [${paths.map(quoteText).join(", ")}]`,
          "SET enable_external_access = false",
          "SET lock_configuration = true",
        ].join(";\n"),
      );
      return new Sandbox(database, owner);
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** Stops `work` at the time limit. A setup file cannot raise it, as it may come from someone else. */
  async limited<T>(work: (job: Job) => Promise<T>): Promise<T> {
    const asked = Number(process.env.ASSAY_SQL_SECONDS);
    const seconds = asked > 0 ? Math.min(asked, MOST_SECONDS) : DEFAULT_SECONDS;
    const controller = new AbortController();
    const stop = (): void => controller.abort();
    const timer = setTimeout(stop, seconds * 1000);
    this.owner.options.signal?.addEventListener("abort", stop);
    try {
      this.owner.stopIfCancelled();
      return await work(new Job(this.database, { signal: controller.signal }));
    } catch (error) {
      this.owner.stopIfCancelled();
      if (!controller.signal.aborted) throw error;
      throw new AssayError("over-limit", `The query ran past its limit of ${seconds} s.`);
    } finally {
      clearTimeout(timer);
      this.owner.options.signal?.removeEventListener("abort", stop);
    }
  }

  close(): Promise<void> {
    return this.database.close();
  }
}
