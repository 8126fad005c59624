import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  button,
  expectGone,
  expectText,
  frameOf,
  press,
  setting,
  startApp,
  temporaryFile,
} from "./flow-steps.ts";

const PETS = "name,age\nRex,3\nTom,\nRex,3\nAda,9\n";

test("an example from the menu, a finding, its rows, a column and an export", async () => {
  const { page, clickMenu, documents, errors } = await startApp();
  const { header, dialog, drawer } = frameOf(page);
  await page.getByRole("button", { name: /Palmer penguins/ }).waitFor();
  await clickMenu("example:penguins");
  await setting(page, "Method").waitFor();
  await press(page, "Enter");
  await expectText(header, /344 rows · 7 columns.*Every row read/s);

  // In the Palmer data, two birds have no body measurements.
  await page.getByRole("option", { name: /Missing together/ }).click();
  await press(page, "Enter");
  await expectText(drawer, "2 of 344 rows");
  await expectText(drawer.getByRole("grid"), "Torgersen");
  await press(page, "Escape");
  await expectGone(drawer);

  await press(page, "2", "Enter");
  await expectText(page.getByRole("article", { name: "Species" }), /Adelie\s+152/);

  await press(page, "x");
  await dialog.getByRole("radio", { name: "JSON" }).click();
  const path = join(documents, "penguins-report.json");
  await expect.poll(() => dialog.getByLabel("Path").inputValue()).toBe(path);
  await press(page, "Enter");
  await expectGone(dialog);
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
    format: "assay-report",
    run: { totalRows: 344 },
  });
  expect(errors).toEqual([]);
});

test("a failed export keeps its path, a replaced file is asked about, and neither needs the source", async () => {
  const source = temporaryFile("pets.csv", PETS);
  const { page, documents } = await startApp(source);
  const { header, dialog } = frameOf(page);
  await press(page, "Enter");
  await expectText(header, "Every row read");
  rmSync(source);

  const taken = join(documents, "taken.md");
  writeFileSync(taken, "mine");
  const impossible = join(taken, "report.md");
  await press(page, "x");
  await dialog.getByLabel("Path").fill(impossible);
  await press(page, "Enter");
  await dialog.getByRole("alert").waitFor();
  expect(await dialog.getByLabel("Path").inputValue()).toBe(impossible);
  expect(existsSync(impossible)).toBe(false);

  const question = page.getByRole("dialog", { name: "Replace this file?" });
  await dialog.getByLabel("Path").fill(taken);
  await press(page, "Enter");
  await question.waitFor();
  await press(page, "Escape");
  await expectGone(question);
  expect(readFileSync(taken, "utf8")).toBe("mine");

  await button(dialog, "Export").click();
  await button(question, "Replace").click();
  await expectGone(dialog);
  expect(readFileSync(taken, "utf8")).toContain("Duplicate rows");
});

test("a file that does not open leaves the report and its rows in place", async () => {
  const { page, clickMenu, stubOpenDialog } = await startApp(temporaryFile("pets.csv", PETS));
  const { header, drawer } = frameOf(page);
  await press(page, "Enter");
  await expectText(header, "Every row read");

  await stubOpenDialog([temporaryFile("nothing.csv", "")]);
  await clickMenu("open");
  await expectText(page.getByRole("alert"), /Could not open.*nothing\.csv/s);
  await expectText(header, /pets\.csv.*4 rows/s);
  await press(page, "Escape");
  await expectGone(page.getByRole("alert"));
  await press(page, "Enter");
  await expectText(drawer, "2 of 4 rows");
});

test("a report whose source has changed says so, until the next run", async () => {
  const source = temporaryFile("pets.csv", PETS);
  const { page } = await startApp(source);
  const { header } = frameOf(page);
  await press(page, "Enter");
  await expectText(header, /4 rows.*Every row read/s);

  writeFileSync(source, `${PETS}Eve,1\n`);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expectText(header, /4 rows.*Source changed/s);
  await press(page, "e", "Enter");
  await expectText(header, /5 rows.*Every row read/s);
  expect(await header.innerText()).not.toContain("changed");
});

test("the sheet of keys opens over any page and blocks its keys", async () => {
  const { page } = await startApp(temporaryFile("pets.csv", PETS));
  const { dialog, current } = frameOf(page);
  await press(page, "?");
  await expectText(dialog, /Release kept rows\s+d/);
  await press(page, "v", "Escape");
  await expectGone(dialog);
  await expectText(current, "Setup");
});

test("a file dropped on the window opens", async () => {
  const { page } = await startApp();
  await page.getByRole("button", { name: /Palmer penguins/ }).waitFor();
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [temporaryFile("pets.csv", PETS)], dragOperationsMask: 1 };
  await devTools.send("Input.dispatchDragEvent", { type: "dragEnter", x: 200, y: 200, data });
  await devTools.send("Input.dispatchDragEvent", { type: "dragOver", x: 200, y: 200, data });
  await page.getByText("Drop to open").waitFor();
  await devTools.send("Input.dispatchDragEvent", { type: "drop", x: 200, y: 200, data });
  await expectText(frameOf(page).header, "pets.csv");
  await expectGone(page.getByText("Drop to open"));
});
