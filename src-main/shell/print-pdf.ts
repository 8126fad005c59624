import { randomUUID } from "node:crypto";
import { BrowserWindow, session } from "electron";
import { SCHEME } from "./app-session.ts";

/** Prints a page that stands alone, in a hidden window that runs no script and loads nothing else. */
export async function printPdf(html: string): Promise<Uint8Array> {
  const address = `${SCHEME}://print/`;
  const printing = session.fromPartition(`print-${randomUUID()}`);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  printing.protocol.handle(SCHEME, () => new Response(html, { headers }));
  printing.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: url !== address }));
  printing.setSpellCheckerLanguages([]);
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, javascript: false, sandbox: true, spellcheck: false },
  });
  try {
    await window.loadURL(address);
    return await window.webContents.printToPDF({
      pageSize: "A4",
      printBackground: true,
      generateTaggedPDF: true,
    });
  } finally {
    window.destroy();
    printing.protocol.unhandle(SCHEME);
  }
}
