import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator, Page } from "playwright";
import { expect, onTestFinished, test } from "vitest";
import { checksReportSchema, type ChecksReport } from "../../src-shared/schema/check-results.ts";
import { assay } from "../cli/assay.ts";
import { button, expectGone, expectText, frameOf, press, setting, temporaryFile } from "./flow-steps.ts";
import { launchApp } from "./launch-app.ts";
import { closeRows, expectRows } from "./report-app.ts";

/** 40 orders. Until they are mended, every tenth has no email. */
function ordersCsv(mended: boolean): string {
  const lines = Array.from({ length: 40 }, (_, index) =>
    [index + 1, mended || index % 10 > 0 ? `buyer${index}@example.com` : ""].join(),
  );
  return ["id,email", ...lines].join("\n");
}

async function saveAs(page: Page, path: string): Promise<void> {
  await page.getByRole("dialog").getByLabel("Path").fill(path);
  await press(page, "Enter");
}

function judgement({ health, results }: ChecksReport): unknown {
  return { health, results };
}

test("a finding becomes a check that fails, passes on mended data, and agrees with the command line", async () => {
  const source = temporaryFile("orders.csv", ordersCsv(false));
  const folder = dirname(source);
  const [setup, published] = [join(folder, "orders.assay.yml"), join(folder, "published.csv")];
  const home = join(folder, "home");
  const app = await launchApp({ args: [source], home });
  onTestFinished(() => app.close());
  const { page } = app;
  const { dialog, drawer, current } = frameOf(page);
  const health = page.getByRole("main").getByRole("heading", { level: 1 });
  const runs = page.getByRole("region", { name: "Runs" }).getByRole("listitem");
  const region = (name: string): Locator => page.getByRole("region", { name, exact: true });

  async function expectSameOnTheCommandLine(name: string, status: number): Promise<ChecksReport> {
    await press(page, "x");
    await saveAs(page, join(folder, name));
    await expectGone(dialog);
    const exported = checksReportSchema.parse(JSON.parse(readFileSync(join(folder, name), "utf8")));
    const outcome = assay(folder, ["check", source, "--setup", setup, "--format", "json"], {
      env: { ASSAY_HOME: join(folder, "other-home") },
    });
    expect(outcome.status).toBe(status);
    expect(judgement(checksReportSchema.parse(JSON.parse(outcome.stdout)))).toEqual(judgement(exported));
    return exported;
  }

  await setting(page, "Method").waitFor();
  await app.clickMenu("run");
  await page.getByRole("option", { name: /Missing values/ }).click();
  await button(page, "Make it a check").click();
  await expectText(dialog.getByRole("status"), /Would fail\s+4 rows \(10\.0%\)/);
  await press(page, "Enter");
  await expectText(current, /Checks/);
  await expectText(region("Reading"), /A run reads every row of 1 file/);

  await app.clickMenu("saveSetup");
  await saveAs(page, setup);
  await expectGone(dialog);
  await press(page, "r");
  await expectText(health, "Failing · 1 failed");
  await expectText(region("Query"), /email.* is null/i);
  await press(page, "Enter");
  await expectRows(page, "4 of 40 rows");
  await expectText(drawer, /email_present/);
  await closeRows(page);
  const failed = await expectSameOnTheCommandLine("failed.json", 1);
  expect(failed.results).toMatchObject([
    { name: "email_present", type: "not_null", state: "failed", failedRows: 4 },
  ]);

  writeFileSync(source, ordersCsv(true));
  await button(page, "Run again").click();
  await expectText(health, "Healthy · 1 passed");
  const passed = await expectSameOnTheCommandLine("passed.json", 0);
  expect(passed.results).toMatchObject([{ state: "passed", failedRows: 0 }]);

  await expect
    .poll(() => runs.allInnerTexts())
    .toEqual([expect.stringMatching(/^Passed\s+0 rows/), expect.stringMatching(/^Failed\s+4 rows/)]);
  const listed = assay(folder, ["history", "--setup", setup], { env: { ASSAY_HOME: home } });
  expect(listed.stdout).toMatch(/healthy[^]*failing/i);

  await press(page, "[");
  await expectText(region("Result"), /^Failed/);
  await press(page, "y");
  await expectText(
    page.getByRole("status", { name: "Replayed" }),
    /Then: 4 rows. Now: 0 rows. Zero rows today does not clear that run/,
  );

  // The gate lets the mended file through, and then keeps it from being replaced by the broken one.
  await button(page, "Publish").click();
  await saveAs(page, published);
  await expectGone(dialog);
  expect(existsSync(published)).toBe(true);
  writeFileSync(source, ordersCsv(false));
  await press(page, "u");
  await saveAs(page, published);
  await button(page, "Replace").click();
  await expectText(dialog.getByRole("alert"), /^Not published:.*email_present/);
  expect(readFileSync(published, "utf8")).toBe(ordersCsv(true));
  await press(page, "Escape");
  await expectText(runs.first(), /Publish audit: not published/);
  await page.getByRole("option", { name: /email_present/ }).click();
  await press(page, "Enter");
  // The audit read a copy, so the source's own rows are not kept.
  await button(drawer, "Read the rows").click();
  await expectRows(page, "4 of 40 rows");
  expect(app.errors).toEqual([]);
  await app.close();

  const next = await launchApp({ home });
  onTestFinished(() => next.close());
  await next.page.getByRole("button", { name: /orders\.assay\.yml Failing · 1 failed/ }).click();
  await expect
    .poll(() => next.page.getByRole("region", { name: "Runs" }).getByRole("listitem").count())
    .toBe(4);
});
