export interface Command {
  label: string;
  /** A word or two for the footer. */
  short?: string;
  /** `KeyboardEvent.key` of a plain key, which is off while typing. */
  key?: string;
  /** An Electron accelerator, which the native menu handles. */
  accelerator?: string;
  menu?: "File" | "Go" | "Run" | "Help";
  /** Starts a new group in its menu. */
  separated?: boolean;
}

/** The one table behind the menu, the keys, the footer and the `?` sheet. */
export const COMMANDS = {
  open: { label: "Open…", accelerator: "CmdOrCtrl+O", menu: "File" },
  openFolder: { label: "Open Folder…", accelerator: "CmdOrCtrl+Shift+O", menu: "File" },
  openSetup: { label: "Open Setup…", menu: "File", separated: true },
  saveSetup: { label: "Save Setup…", accelerator: "CmdOrCtrl+S", menu: "File" },
  export: { label: "Export…", key: "x", accelerator: "CmdOrCtrl+E", menu: "File", separated: true },
  setup: { label: "Setup", key: "e", menu: "Go" },
  rows: { label: "Rows", key: "v", menu: "Go" },
  overview: { label: "Overview", key: "1", menu: "Go", separated: true },
  columns: { label: "Columns", key: "2", menu: "Go" },
  keys: { label: "Keyboard Shortcuts", short: "All keys", key: "?", menu: "Help" },
} as const satisfies Record<string, Command>;

export type CommandId = keyof typeof COMMANDS;
