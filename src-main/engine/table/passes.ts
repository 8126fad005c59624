import type { ReadPass } from "../../../src-shared/schema/read-plan.ts";
import type { Job } from "../db/job.ts";

interface Pass {
  /** What progress calls it. Null for one that is over too soon to be named. */
  stage: string | null;
  /** Null unless it goes to the source. */
  read: ReadPass | null;
  run(job: Job): Promise<void>;
}

/** The steps of a run, in order. The plan that is shown lists those that read the source, and the run executes them all. */
export class Passes {
  private readonly list: Pass[] = [];

  /** Gives a way to the pass's result, for the passes after it. */
  add<Result>(
    stage: string | null,
    read: ReadPass | null,
    run: (job: Job) => Result | Promise<Result>,
  ): () => Result {
    let done: { result: Result } | undefined;
    this.list.push({
      stage,
      read,
      async run(job) {
        done = { result: await run(job) };
      },
    });
    return () => {
      if (done === undefined)
        throw new Error(`The result of "${stage ?? "a pass"}" was asked for before it ran.`);
      return done.result;
    };
  }

  get isEmpty(): boolean {
    return this.list.length === 0;
  }

  get reads(): ReadPass[] {
    return this.list.flatMap(({ read }) => read ?? []);
  }

  async run(job: Job): Promise<void> {
    for (const pass of this.list) {
      if (pass.stage !== null) job.startStage(pass.stage, pass.read !== null);
      await pass.run(job);
    }
  }
}

/** Passes, and what they give once they have run. */
export interface Plan<Result> {
  passes: Passes;
  result: () => Result;
}

export async function execute<Result>(job: Job, { passes, result }: Plan<Result>): Promise<Result> {
  await passes.run(job);
  return result();
}
