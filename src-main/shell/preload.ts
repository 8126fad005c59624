import { contextBridge, ipcRenderer, webUtils } from "electron";
import { CHANNELS } from "../../src-shared/ipc/channels.ts";
import type { Bridge, ShellEvent } from "../../src-shared/ipc/contract.ts";

const bridge: Bridge = {
  call: (call, method, params) => ipcRenderer.invoke(CHANNELS.call, { call, method, params }),
  cancel: (call) => ipcRenderer.send(CHANNELS.cancel, call),
  onEvent(listener) {
    const forward = (_sender: unknown, event: ShellEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, forward);
    return () => void ipcRenderer.off(CHANNELS.event, forward);
  },
  openDropped(files) {
    // Only a file that the user handed over has a path. One that the page made up has none.
    const paths = files.map((file) => webUtils.getPathForFile(file as File)).filter((path) => path !== "");
    ipcRenderer.send(CHANNELS.dropped, paths);
  },
  platform: process.platform,
};

contextBridge.exposeInMainWorld("assay", bridge);
