// npm run screenshots
import { join } from "node:path";
import { launchApp } from "../test/app/launch-app.ts";
import { ROOT } from "./project.ts";
import { APP_TARGETS, buildTargets } from "./targets.ts";

await buildTargets(APP_TARGETS);
const assay = await launchApp({ size: { width: 1280, height: 760 }, theme: "light", opensOn: "findings" });
const { page } = assay;

async function capture(name: string): Promise<void> {
  await page.mouse.move(0, 0);
  // A chart draws on a canvas, which gives no sign that it has settled.
  await page.waitForTimeout(1500);
  await page.screenshot({ path: join(ROOT, "docs", "images", `${name}.png`), animations: "disabled" });
}

try {
  await assay.clickMenu("example:orders");

  await page.getByRole("option", { name: /Mixed spellings/ }).click();
  await page.keyboard.press("Enter");
  await page.getByRole("region", { name: "Counted rows" }).getByRole("gridcell").first().waitFor();

  await capture("overview");

  await page.keyboard.press("Escape");
  await assay.setTheme("dark");
  await page.keyboard.press("2");
  await capture("columns");
} finally {
  await assay.close();
}
