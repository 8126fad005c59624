import type { Page } from "playwright";
import type { Bridge, Method, Params, Reply, Results, ShellEvent } from "../../src-shared/ipc/contract.ts";

export type TestWindow = typeof window & { assay: Bridge; heard: ShellEvent[] };

/** Far above the numbers that the page gives its own calls. */
let calls = 1_000_000;

export function nextCall(): number {
  return ++calls;
}

/** Sends anything at all through the window's bridge, as a faulty page might. */
export function send(page: Page, method: string, params?: unknown): Promise<Reply<Method>> {
  return page.evaluate(
    ([call, method, params]) => (window as TestWindow).assay.call(call, method as Method, params as never),
    [nextCall(), method, params] as const,
  );
}

export async function call<M extends Method>(page: Page, method: M, params?: Params<M>): Promise<Results[M]> {
  const reply = await send(page, method, params);
  if (!reply.ok) throw new Error(`${reply.error.code}: ${reply.error.message}`);
  return reply.value as Results[M];
}

/** Starts to record the shell's events, and gives the function that reads those of a type. */
export async function listen(page: Page): Promise<(type: ShellEvent["type"]) => Promise<ShellEvent[]>> {
  const start = await page.evaluate(() => {
    const self = window as TestWindow;
    if (!self.heard) {
      self.heard = [];
      self.assay.onEvent((event) => self.heard.push(event));
    }
    return self.heard.length;
  });
  return async (type) => {
    const heard = await page.evaluate(() => (window as TestWindow).heard);
    return heard.slice(start).filter((event) => event.type === type);
  };
}
