import { DuckDBInstance, type DuckDBConnection } from "@duckdb/node-api";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { databaseEnded, hasEnded, lackOfRoom } from "./database-faults.ts";
import { removeScratchFolder } from "./scratch-folder.ts";
import { startDatabase, type DatabaseLimits, type StartedDatabase } from "./start-database.ts";

// Each running query holds one of Node's four pool threads, and file reads need one too.
const MOST_RUNNING_QUERIES = 3;
const INTERRUPT_EVERY_MS = 10;

export interface DatabaseOptions extends DatabaseLimits {
  /** One that was started with these limits, ahead of need. */
  started?: StartedDatabase;
  /** In bytes, for the local copies of remote objects. It overrides the setting. */
  localCopyLimit?: number;
  /** Sees every statement before it runs. */
  onQuery?: (sql: string) => void;
}

/** One in-memory DuckDB, with a queue in front of its connections. */
export class Database {
  private readonly idle: DuckDBConnection[] = [];
  private readonly waiting: (() => void)[] = [];
  private readonly running = new Set<Promise<unknown>>();
  private readonly closing = new AbortController();
  private freeSlots = MOST_RUNNING_QUERIES;
  private names = 0;
  private ended = false;

  private constructor(
    private readonly instance: DuckDBInstance,
    readonly scratchFolder: string,
    readonly options: DatabaseOptions,
    readonly memoryLimit: number,
  ) {}

  static async open({ started, ...options }: DatabaseOptions = {}): Promise<Database> {
    const { handle, scratchFolder, memoryLimit } = started ?? (await startDatabase(options));
    return new Database(new DuckDBInstance(handle), scratchFolder, options, memoryLimit);
  }

  /** True once a fault inside DuckDB has made it refuse every query. Only a new database helps. */
  get isLost(): boolean {
    return this.ended;
  }

  /** A name that no other table or scratch file of this database has. */
  newName(purpose: string): string {
    return `assay_${purpose}_${++this.names}`;
  }

  /** Runs `work` when a connection is free. Aborting interrupts DuckDB, and rejects once it has stopped. */
  withConnection<T>(
    signal: AbortSignal | undefined,
    work: (connection: DuckDBConnection) => Promise<T>,
  ): Promise<T> {
    const result = this.queue(signal, work).finally(() => this.running.delete(result));
    this.running.add(result);
    return result;
  }

  async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    await Promise.allSettled(this.running);
    for (const connection of this.idle.splice(0)) connection.closeSync();
    this.instance.closeSync();
    removeScratchFolder(this.scratchFolder);
  }

  private async queue<T>(
    signal: AbortSignal | undefined,
    work: (connection: DuckDBConnection) => Promise<T>,
  ): Promise<T> {
    const stopped = (): boolean => this.closing.signal.aborted || signal?.aborted === true;
    if (this.freeSlots > 0) this.freeSlots--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    let connection: DuckDBConnection | undefined;
    // An interrupt that lands before its query starts is lost, so it is repeated.
    const watch = setInterval(() => {
      if (stopped()) connection?.interrupt();
    }, INTERRUPT_EVERY_MS);
    try {
      if (stopped()) throw new AssayError("cancelled", "Cancelled.");
      connection = this.idle.pop() ?? (await this.connect());
      return await work(connection);
    } catch (error) {
      throw stopped() ? new AssayError("cancelled", "Cancelled.") : await this.explain(error, connection);
    } finally {
      clearInterval(watch);
      if (connection) this.idle.push(connection);
      const next = this.waiting.shift();
      if (next) next();
      else this.freeSlots++;
    }
  }

  private async explain(error: unknown, connection: DuckDBConnection | undefined): Promise<unknown> {
    if (error instanceof AssayError || !(error instanceof Error)) return error;
    this.ended ||= connection ? await hasEnded(error, connection) : error.message.includes("invalidated");
    const lack = lackOfRoom(error, this.memoryLimit, this.scratchFolder);
    return lack ?? (this.ended ? databaseEnded(error) : error);
  }

  private async connect(): Promise<DuckDBConnection> {
    const connection = await this.instance.connect();
    await connection.run(
      "SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET enable_progress_bar = true; SET enable_progress_bar_print = false",
    );
    return connection;
  }
}
