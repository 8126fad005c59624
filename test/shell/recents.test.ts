import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { addRecent, clearRecents, listRecents } from "../../src-main/engine/store/recents.ts";
import { keepSetup, recallSetup } from "../../src-main/engine/store/source-setups.ts";

let home: string;

async function open(name: string): Promise<void> {
  writeFileSync(join(home, name), "");
  await addRecent(name, [join(home, name)]);
}

async function names(): Promise<string[]> {
  return (await listRecents()).map(({ name }) => name);
}

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "assay-recents-"));
  vi.stubEnv("ASSAY_HOME", home);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

it("lists the ten newest, each once, until cleared", async () => {
  for (const name of "abcdefghijkle") await open(name);
  expect((await names()).join("")).toBe("elkjihgfdc");
  await clearRecents();
  expect(await names()).toEqual([]);
});

it("hides a file while it is gone, as on a drive that is unplugged", async () => {
  await open("a");
  rmSync(join(home, "a"));
  await open("b");
  expect(await names()).toEqual(["b"]);
  writeFileSync(join(home, "a"), "");
  expect(await names()).toEqual(["b", "a"]);
});

it.each(['[{"name": "a', '{"name": 1}'])("sets aside the damaged list %s and names it", async (text) => {
  const config = join(home, "config");
  const warning = vi.spyOn(console, "error").mockImplementation(() => undefined);
  mkdirSync(config);
  writeFileSync(join(config, "recents.json"), text);
  await open("b");
  expect(await names()).toEqual(["b"]);
  const aside = join(config, readdirSync(config).find((name) => name.includes("damaged")) ?? "");
  expect(readFileSync(aside, "utf8")).toBe(text);
  expect(warning).toHaveBeenCalledWith(expect.stringContaining(aside));
  warning.mockRestore();
});

it("forgets the sources' setups when cleared, as they may hold cell values", async () => {
  const kept = { setup: { read: { missing: ["secret"] } } };
  await keepSetup(["a.csv"], kept);
  expect(await recallSetup(["a.csv"])).toEqual(kept);
  await clearRecents();
  expect(await recallSetup(["a.csv"])).toBeNull();
});
