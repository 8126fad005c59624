import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator, Page } from "playwright";
import { expect, onTestFinished } from "vitest";
import { launchApp, type LaunchedApp } from "./launch-app.ts";

const REGIONS = ["north", "east", "south", "west"];

/** More rows than the default sample. A quarter are in each region, and every fifth has no amount. */
export function salesCsv(): string {
  const lines = Array.from({ length: 120_000 }, (_, index) =>
    [index + 1, REGIONS[index % 4], index % 5 === 0 ? "" : index % 90].join(),
  );
  return ["id,region,amount", ...lines].join("\n");
}

export function temporaryFile(name: string, text: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "assay-flow-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Starts the app for one test, and waits for Setup when it is given a file. */
export async function startApp(file?: string): Promise<LaunchedApp> {
  const launched = await launchApp({ args: file ? [file] : [] });
  onTestFinished(() => launched.close());
  if (file) await setting(launched.page, "Method").waitFor();
  return launched;
}

export function setting(page: Page, name: string): Locator {
  return page.getByRole("main").getByRole("combobox", { name, exact: true });
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function expectText(locator: Locator, text: string | RegExp): Promise<void> {
  await expect.poll(() => locator.innerText()).toMatch(text);
}

export async function expectGone(locator: Locator): Promise<void> {
  await expect.poll(() => locator.count()).toBe(0);
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export function frameOf(page: Page): Record<"header" | "footer" | "dialog" | "drawer" | "current", Locator> {
  return {
    header: page.getByRole("banner"),
    footer: page.getByRole("contentinfo"),
    dialog: page.getByRole("dialog"),
    drawer: page.getByRole("region", { name: "Counted rows" }),
    current: page.locator("nav [aria-current=page]"),
  };
}
