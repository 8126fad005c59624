import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Locator, Page } from "playwright";
import { expect } from "vitest";
import { launchApp, type LaunchedApp } from "./launch-app.ts";

/** A table as the lines of a CSV file, or as a query that is written to Parquet. */
type Table = { lines: string[] } | { query: string };

async function writeTable(folder: string, table: Table): Promise<string> {
  const path = join(folder, "lines" in table ? "table.csv" : "table.parquet");
  if ("lines" in table) {
    writeFileSync(path, `${table.lines.join("\n")}\n`);
    return path;
  }
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run(`COPY (${table.query}) TO '${path.replaceAll("'", "''")}'`);
  connection.closeSync();
  database.closeSync();
  return path;
}

/** The app, showing the report of this table. Closing it fails the test if the page logged an error. */
export async function launchReport(
  table: Table,
  setUp?: (page: Page) => Promise<void>,
): Promise<LaunchedApp> {
  const folder = mkdtempSync(join(tmpdir(), "assay-table-"));
  const launched = await launchApp({
    args: [await writeTable(folder, table)],
    size: { width: 1320, height: 820 },
  });
  const { page } = launched;
  await page.getByRole("grid", { name: "First rows" }).waitFor();
  await setUp?.(page);
  await launched.clickMenu("run");
  await page.getByRole("region", { name: "Coverage" }).waitFor();
  return {
    ...launched,
    async close() {
      await launched.close();
      rmSync(folder, { recursive: true, force: true });
      expect(launched.errors).toEqual([]);
    },
  };
}

export async function chooseMetadataOnly(page: Page): Promise<void> {
  await page.keyboard.press("s");
  await page.getByRole("dialog").getByText("Metadata only").click();
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export function drawerOf(page: Page): Locator {
  return page.getByRole("region", { name: "Counted rows" });
}

/** Waits for the drawer to show this heading. */
export async function expectRows(page: Page, heading: string): Promise<void> {
  await drawerOf(page).getByRole("heading", { name: heading, exact: true }).waitFor();
}

export async function closeRows(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await drawerOf(page).waitFor({ state: "detached" });
}

/** Opens a column's detail from any page of a report. */
export async function openColumn(page: Page, name: string): Promise<Locator> {
  await page.keyboard.press("1");
  await page.keyboard.press("2");
  await page.getByRole("searchbox").fill(name);
  await page.keyboard.press("Enter");
  return page.getByRole("article", { name });
}
