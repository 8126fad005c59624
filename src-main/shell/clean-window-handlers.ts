import type { CleanMethod } from "../../src-shared/ipc/clean-contract.ts";
import { besideCopy, requireTables } from "./checks-window-handlers.ts";
import type { EngineSupervisor } from "./engine-supervisor.ts";
import type { Handlers } from "./handlers.ts";
import type { UserPaths } from "./user-paths.ts";

/** A step's condition or check can read the setup's `tables`. */
export function cleanWindowHandlers(engine: EngineSupervisor, paths: UserPaths): Handlers<CleanMethod> {
  return {
    "clean.fixes": (params, job) => engine.call("clean.fixes", params, job),
    "clean.suggest": (params, job) => engine.call("clean.suggest", params, job),
    "clean.summary": (params, job) => engine.call("clean.summary", requireTables(paths, params), job),
    "clean.changes": (params, job) => engine.call("clean.changes", requireTables(paths, params), job),
    "clean.report": (params, job) => engine.call("clean.report", requireTables(paths, params), job),
    "clean.write": (params, job) =>
      paths.saveTo(params.path, (path) =>
        engine.call(
          "clean.write",
          { ...requireTables(paths, params), path, ...besideCopy(paths, params) },
          job,
        ),
      ),
  };
}
