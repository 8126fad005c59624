import { reportFailure } from "./failure.ts";
import { stopOnSignals } from "./interruption.ts";
import { createProgram } from "./program.ts";

const signal = stopOnSignals();

// A failed write also reaches its own callback. Without a listener, Node would print a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

let hidesValues = false;

createProgram(signal)
  .hook("preAction", (_program, command) => {
    hidesValues = command.opts().values === false;
  })
  .parseAsync()
  .catch((error: unknown) => {
    if (!signal.aborted) reportFailure(error, hidesValues);
  });
