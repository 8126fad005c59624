import { constants } from "node:os";

const GRACE_MS = 1000;

/** Ctrl-C cancels the work, so that it cleans up. Work that does not stop, such as a wait for input, is cut short. */
export function stopOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      controller.abort();
      setTimeout(() => {
        // `process.exit` would wait for a blocked read, so clean up and let the signal end the process.
        process.emit("exit", 128 + constants.signals[name]);
        process.kill(process.pid, name);
      }, GRACE_MS).unref();
    });
  }
  return controller.signal;
}
