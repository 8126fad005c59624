import { createSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { distFolder } from "../../scripts/project.ts";
import { launchApp, type LaunchedApp } from "../app/launch-app.ts";
import { listen, send, type TestWindow } from "./bridge.ts";

const REFUSED = { ok: false, error: { code: "bad-request" } };

let assay: LaunchedApp;
let unchosen: string;
let address: string;
let connections = 0;
const server = createServer((_request, response) => response.end("hello")).on(
  "connection",
  () => connections++,
);

beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  assay = await launchApp();
  unchosen = join(assay.home, "private.csv");
  writeFileSync(unchosen, "a\n1\n");
});
afterAll(async () => {
  server.close();
  await assay.close();
});

describe("the window", () => {
  it("has the bridge and nothing of Node", async () => {
    const seen = await assay.page.evaluate(() => ({
      node: ["require", "process", "Buffer", "module", "global"].filter((name) => name in window),
      bridge: Object.keys((window as TestWindow).assay).sort(),
    }));
    expect(seen).toEqual({ node: [], bridge: ["call", "cancel", "onEvent", "openDropped", "platform"] });
  });

  it("runs no script that was written into the page", async () => {
    const blocked = await assay.page.evaluate(async () => {
      const violation = new Promise<string>((resolve) =>
        document.addEventListener("securitypolicyviolation", (event) => {
          if (event.blockedURI === "inline") resolve(event.effectiveDirective);
        }),
      );
      document.createElement("div").innerHTML = `<img src="data:," onerror="window.ran = true">`;
      const script = Object.assign(document.createElement("script"), { text: "window.ran = true" });
      document.body.append(script);
      return { directive: await violation, ran: "ran" in window };
    });
    expect(blocked).toEqual({ directive: expect.stringMatching(/^script-src/), ran: false });
  });

  it("cannot reach a server", async () => {
    const outcomes = await assay.page.evaluate(async (address) => {
      const outcome = (target: EventTarget): Promise<string> =>
        new Promise((resolve) => {
          for (const type of ["load", "open", "error"]) target.addEventListener(type, () => resolve(type));
        });
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "preconnect", href: address }),
      );
      return Promise.all([
        fetch(address, { mode: "no-cors" }).then(
          () => "load",
          () => "error",
        ),
        outcome(Object.assign(new Image(), { src: address })),
        outcome(new WebSocket(address.replace("http", "ws"))),
      ]);
    }, address);
    expect(outcomes).toEqual(["error", "error", "error"]);
    expect(connections).toBe(0);
  });

  it("cannot reach a server through its session, where no page policy applies", async () => {
    const request = assay.app.evaluate(
      async ({ session }, url) => (await session.defaultSession.fetch(url)).ok,
      address,
    );
    await expect(request).rejects.toThrow("ERR_BLOCKED_BY_CLIENT");
    expect(connections).toBe(0);
  });

  it("sends nothing by WebRTC", async () => {
    let packets = 0;
    const socket = createSocket("udp4", () => packets++);
    await once(socket.bind(0, "127.0.0.1"), "listening");
    await assay.page.evaluate(async (port) => {
      const peer = new RTCPeerConnection({ iceServers: [{ urls: `stun:127.0.0.1:${port}` }] });
      peer.createDataChannel("rows");
      const gathered = new Promise(
        (resolve) => (peer.onicecandidate = (event) => event.candidate ?? resolve(null)),
      );
      await peer.setLocalDescription();
      await gathered;
      peer.close();
    }, socket.address().port);
    socket.close();
    expect(packets).toBe(0);
  });

  it("is refused permissions", async () => {
    expect(await assay.page.evaluate(() => Notification.requestPermission())).toBe("denied");
    await expect(assay.page.evaluate(() => navigator.clipboard.readText())).rejects.toThrow();
  });

  it("cannot read a file by its address", async () => {
    const read = assay.page.evaluate(async (url) => (await fetch(url)).text(), pathToFileURL(unchosen).href);
    await expect(read).rejects.toThrow("Failed to fetch");
  });

  it("is served the built page and nothing beside it", async () => {
    expect(existsSync(join(distFolder(), "examples", "orders.csv"))).toBe(true);
    const statuses = await assay.app.evaluate(({ net }) =>
      Promise.all(
        ["index.html", "../examples/orders.csv", "..%2fexamples%2forders.csv"].map(
          async (path) => (await net.fetch(`assay://app/${path}`)).status,
        ),
      ),
    );
    expect(statuses).toEqual([200, 404, 404]);
  });
});

describe("a call", () => {
  it("cannot open, load or copy from a file that the user did not choose", async () => {
    const target = { path: "copy.assay.yml", replace: false };
    expect(await send(assay.page, "dataset.open", { locations: [unchosen] })).toMatchObject(REFUSED);
    expect(await send(assay.page, "setup.load", { path: unchosen })).toMatchObject(REFUSED);
    expect(await send(assay.page, "setup.save", { setup: {}, from: unchosen, ...target })).toMatchObject(
      REFUSED,
    );
    expect(existsSync(join(assay.documents, target.path))).toBe(false);
  });

  it("cannot slip another file in beside a chosen one", async () => {
    const example = await send(assay.page, "examples.locate", { id: "orders" });
    const locations = [...(example.ok ? (example.value as string[]) : []), unchosen];
    expect(locations).toHaveLength(2);
    expect(await send(assay.page, "dataset.open", { locations })).toMatchObject(REFUSED);
  });

  it("cannot pass off a made-up file as a drop", async () => {
    const heard = await listen(assay.page);
    await assay.page.evaluate(
      (path) => (window as TestWindow).assay.openDropped([new File([""], path)]),
      unchosen,
    );
    expect(await send(assay.page, "dataset.open", { locations: [unchosen] })).toMatchObject(REFUSED);
    expect(await heard("open")).toEqual([]);
  });

  it.each([
    ["shell.exec", {}, "no known method"],
    ["constructor", {}, "no known method"],
    ["dataset.open", { locations: [] }, "locations"],
    ["dataset.run", { setup: { sql: "select 1" } }, "setup"],
    ["rows.page", { view: 1, offset: -1, limit: 10 }, "offset"],
    ["rows.page", { view: 1, offset: 0, limit: 10_001 }, "limit"],
    ["clipboard.write", null, "payload"],
    ["examples.locate", { id: "../private" }, "no example"],
  ])("to %s with %j is refused", async (method, params, named) => {
    const reply = await send(assay.page, method, params);
    expect(reply).toEqual({
      ok: false,
      error: { code: "bad-request", message: expect.stringContaining(named) },
    });
  });

  it("from any other window is refused", async () => {
    const reply = await assay.app.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL("assay://app/index.html");
        const reply: unknown = await other.webContents.executeJavaScript(`assay.call(1, "examples.list")`);
        other.destroy();
        return reply;
      },
      join(distFolder(), "preload", "preload.cjs"),
    );
    expect(reply).toMatchObject(REFUSED);
  });
});

// Last, since Playwright goes on waiting for a navigation that Electron has stopped.
it("opens no other window and stays on its page", async () => {
  expect(await assay.page.evaluate((url) => window.open(url) === null, address)).toBe(true);
  const navigation = await assay.app.evaluate(async ({ BrowserWindow }, url) => {
    const windows = BrowserWindow.getAllWindows();
    const page = windows[0]!.webContents;
    const prevented = new Promise((resolve) =>
      page.once("will-frame-navigate", (event) => resolve(event.defaultPrevented)),
    );
    await page.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return { prevented: await prevented, windows: windows.length, url: page.getURL() };
  }, address);
  expect(navigation).toEqual({ prevented: true, windows: 1, url: "assay://app/index.html" });
  expect(connections).toBe(0);
});
