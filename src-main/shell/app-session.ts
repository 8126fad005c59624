import { readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { app, protocol, session } from "electron";
import { BUILT } from "./built-files.ts";

export const SCHEME = "assay";
export const APP_ORIGIN = `${SCHEME}://app`;

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Dialogs and chart tooltips write their own styles. A style can run nothing, and here can fetch nothing.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".map": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
};

/** What has to be settled before Electron is ready. */
export function confineChromium(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  // Preconnects, name look-ups and WebRTC pass by both the policy and the request filter.
  app.commandLine.appendSwitch("host-resolver-rules", "MAP * ~NOTFOUND");
  app.on("web-contents-created", (_event, contents) => {
    contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.on("will-frame-navigate", (event) => event.preventDefault());
    contents.on("will-attach-webview", (event) => event.preventDefault());
  });
}

/** Serves the built page, and refuses every other request, download and permission. */
export function confineSession(): void {
  const { defaultSession } = session;
  protocol.handle(SCHEME, servePage);
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) => {
    decide({ cancel: !url.startsWith(`${APP_ORIGIN}/`) && !url.startsWith("devtools://") });
  });
  defaultSession.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  defaultSession.setPermissionCheckHandler(() => false);
  defaultSession.on("will-download", (event) => event.preventDefault());
  // With a language set, Chromium downloads its dictionary.
  defaultSession.setSpellCheckerLanguages([]);
}

async function servePage(request: Request): Promise<Response> {
  const path = join(BUILT.renderer, new URL(request.url).pathname);
  const type = CONTENT_TYPES[extname(path)];
  const body = type && path.startsWith(BUILT.renderer + sep) ? await readFile(path).catch(() => null) : null;
  if (!type || !body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      "Content-Type": type,
      "Content-Security-Policy": CONTENT_SECURITY_POLICY,
      "X-Content-Type-Options": "nosniff",
    },
  });
}
