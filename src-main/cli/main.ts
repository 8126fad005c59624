import { reportFailure } from "./failure.ts";
import { stopOnSignals } from "./interruption.ts";
import { createProgram } from "./program.ts";

const signal = stopOnSignals();

// A failed write also reaches its own callback. Without a listener, Node would print a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);

createProgram(signal)
  .parseAsync()
  .catch((error: unknown) => {
    if (!signal.aborted) reportFailure(error);
  });
