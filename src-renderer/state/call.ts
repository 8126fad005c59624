import { AssayError } from "../../src-shared/assay-error.ts";
import type { Bridge, Method, Params, Results } from "../../src-shared/ipc/contract.ts";
import type { Progress } from "../../src-shared/progress.ts";
import { inAppWords } from "../../src-shared/wording/in-app-words.ts";

declare global {
  interface Window {
    assay: Bridge;
  }
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

let lastCall = 0;
const settledListeners = new Set<(method: Method) => void>();

/** Hears of each call once it has ended, however it ended. Returns the function that stops listening. */
export function onCallSettled(listener: (method: Method) => void): () => void {
  settledListeners.add(listener);
  return () => settledListeners.delete(listener);
}

/**
 * An aborted call settles only when its work has really stopped. Work that ended before the abort
 * reached it still gives its value, so that the caller can release what it holds.
 */
export async function call<M extends Method>(
  method: M,
  params: Params<M>,
  { signal, onProgress }: CallOptions = {},
): Promise<Results[M]> {
  if (signal?.aborted) throw new AssayError("cancelled", "Cancelled.");
  const id = ++lastCall;
  const cancel = (): void => window.assay.cancel(id);
  const stopListening =
    onProgress &&
    window.assay.onEvent((event) => {
      if (event.type === "progress" && event.call === id) onProgress(event.progress);
    });
  signal?.addEventListener("abort", cancel);
  try {
    const reply = await window.assay.call(id, method, params);
    if (!reply.ok) throw new AssayError(reply.error.code, inAppWords(reply.error.message));
    return reply.value;
  } finally {
    signal?.removeEventListener("abort", cancel);
    stopListening?.();
    for (const listener of settledListeners) listener(method);
  }
}
