import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { onSetAside } from "../../src-main/engine/store/set-aside.ts";
import { changeSettings, loadSettings } from "../../src-main/engine/store/settings.ts";

let home: string;
const file = (name: string = "settings.json"): string => join(home, "config", name);

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "assay-settings-"));
  mkdirSync(join(home, "config"));
  vi.stubEnv("ASSAY_HOME", home);
});
afterEach(() => rmSync(home, { recursive: true }));

it("stores only what was changed, under a version", async () => {
  await changeSettings({ theme: "dark" });
  await changeSettings({ sampleRows: 500 });
  expect(JSON.parse(readFileSync(file(), "utf8"))).toEqual({ version: 1, theme: "dark", sampleRows: 500 });
  expect(await loadSettings()).toMatchObject({ theme: "dark", sampleRows: 500, cacheBudget: 268_435_456 });
});

it.each(['{"theme": "da', '{"version": 2}', '{"memoryLimit": 5}', ""])(
  "sets %j aside whole, and names it",
  async (text) => {
    writeFileSync(file(), text);
    const told: string[] = [];
    onSetAside((message) => told.push(message));
    await changeSettings({ theme: "light" });
    const aside = file(readdirSync(join(home, "config")).find((name) => name.includes("damaged")));
    expect(readFileSync(aside, "utf8")).toBe(text);
    expect(told).toEqual([expect.stringContaining(aside)]);
    expect(await loadSettings()).toMatchObject({ theme: "light", memoryLimit: null });
  },
);
