import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from "electron";
import { z } from "zod";
import { CHANNELS } from "../../src-shared/ipc/channels.ts";
import { PARAMS } from "../../src-shared/ipc/contract.ts";
import type { Method, Reply, ShellEvent } from "../../src-shared/ipc/contract.ts";
import { answer, type Handlers } from "./handlers.ts";
import { APP_ORIGIN } from "./app-session.ts";

const callSchema = z.object({
  call: z.int(),
  method: z.enum(Object.keys(PARAMS) as Method[]),
  params: z.unknown().optional(),
});
const droppedSchema = z.array(z.string()).min(1);

export function sendEvent(page: WebContents, event: ShellEvent): void {
  if (!page.isDestroyed()) page.send(CHANNELS.event, event);
}

/** The one door from the window: every message has its sender checked and its payload validated here. */
export function serveWindow(
  page: WebContents,
  handlers: Handlers<Method>,
  onDrop: (paths: string[]) => void,
): void {
  const running = new Map<unknown, AbortController>();
  const isOurs = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    event.sender === page && event.senderFrame === page.mainFrame && event.senderFrame.origin === APP_ORIGIN;

  ipcMain.handle(CHANNELS.call, async (event, message: unknown): Promise<Reply<Method>> => {
    if (!isOurs(event)) return refusal("it did not come from Assay's window");
    const envelope = callSchema.safeParse(message);
    if (!envelope.success) return refusal("it names no known method");
    const { call, method } = envelope.data;
    const params = PARAMS[method].safeParse(envelope.data.params);
    if (!params.success) return refusal(describeIssue(params.error));

    const controller = new AbortController();
    running.set(call, controller);
    const reply = await answer(handlers, method, params.data, {
      signal: controller.signal,
      onProgress(progress) {
        if (!controller.signal.aborted) sendEvent(page, { type: "progress", call, progress });
      },
    });
    if (running.get(call) === controller) running.delete(call);
    return reply;
  });

  ipcMain.on(CHANNELS.cancel, (event, call: unknown) => {
    if (isOurs(event)) running.get(call)?.abort();
  });

  ipcMain.on(CHANNELS.dropped, (event, message: unknown) => {
    const paths = droppedSchema.safeParse(message);
    if (isOurs(event) && paths.success) onDrop(paths.data);
  });

  // A page that reloads no longer waits for its calls, and counts them from the start again.
  page.on("did-navigate", () => running.forEach((controller) => controller.abort()));
}

function describeIssue({ issues }: z.ZodError): string {
  return issues
    .slice(0, 1)
    .map(({ path, message }) => `${path.join(".") || "payload"}: ${message}`)
    .join();
}

function refusal(reason: string): Reply<Method> {
  return { ok: false, error: { code: "bad-request", message: `The request was refused (${reason}).` } };
}
