import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from "electron";
import { z } from "zod";
import { CHANNELS } from "../../src-shared/ipc/channels.ts";
import { PARAMS } from "../../src-shared/ipc/contract.ts";
import type { Method, Reply, ShellEvent } from "../../src-shared/ipc/contract.ts";
import { answer, type Handlers } from "./handlers.ts";
import { APP_ORIGIN } from "./app-session.ts";
import type { Taskbar } from "./taskbar.ts";

const callSchema = z.object({
  call: z.int(),
  method: z.enum(Object.keys(PARAMS) as Method[]),
  params: z.unknown().optional(),
});
const STRANGER = "it did not come from Assay's window";
const droppedSchema = z.array(z.string()).min(1);

export function sendEvent(page: WebContents, event: ShellEvent): void {
  if (!page.isDestroyed()) page.send(CHANNELS.event, event);
}

/** A window's own handler comes first, so this one answers only the pages that have none. */
export function refuseStrangers(): void {
  ipcMain.handle(CHANNELS.call, () => refusal(STRANGER));
}

/** The one door from a window: every message has its sender checked and its payload validated here. */
export function serveWindow(
  page: WebContents,
  handlers: Handlers<Method>,
  taskbar: Taskbar,
  onDrop: (paths: string[]) => void,
): void {
  const running = new Map<unknown, AbortController>();
  const isOurs = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    event.sender === page && event.senderFrame === page.mainFrame && event.senderFrame.origin === APP_ORIGIN;

  page.ipc.handle(CHANNELS.call, async (event, message: unknown): Promise<Reply<Method>> => {
    if (!isOurs(event)) return refusal(STRANGER);
    const envelope = callSchema.safeParse(message);
    if (!envelope.success) return refusal("it names no known method");
    const { call, method } = envelope.data;
    const params = PARAMS[method].safeParse(envelope.data.params);
    if (!params.success) return refusal(describeIssue(params.error));

    const controller = new AbortController();
    running.set(call, controller);
    const shown = taskbar.follow();
    const reply = await answer(handlers, method, params.data, {
      signal: controller.signal,
      onProgress(progress) {
        shown.update(progress.fraction);
        if (!controller.signal.aborted) sendEvent(page, { type: "progress", call, progress });
      },
    });
    shown.end();
    if (running.get(call) === controller) running.delete(call);
    return reply;
  });

  page.ipc.on(CHANNELS.cancel, (event, call: unknown) => {
    if (isOurs(event)) running.get(call)?.abort();
  });

  page.ipc.on(CHANNELS.dropped, (event, message: unknown) => {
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
