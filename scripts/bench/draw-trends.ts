import { timeKey, withApp } from "./with-app.ts";

const COLUMNS = 200;
const DAYS = 3_000;
const ROWS_A_DAY = 30;

const NUMBERS = Array.from(
  { length: COLUMNS - 1 },
  (_, at) => `CASE WHEN hash(i, ${at}) % 20 > 0 THEN (hash(${at}, i) % 1000)::INTEGER END AS n${at}`,
);

/** Every column has missing values on most days, so that no line is quick to rank or to draw. */
export const WIDE_DAYS = `
  SELECT DATE '2015-01-01' + (i // ${ROWS_A_DAY})::INTEGER AS day, ${NUMBERS.join(", ")}
  FROM range(${DAYS * ROWS_A_DAY}) AS numbers(i)`;

/** In the real app, from the first press of 4 on a report of 200 columns and 3,000 days until Trends is painted. */
export function timeTrends(path: string): Promise<number> {
  return withApp([path], async ({ page }) => {
    await page.getByRole("combobox", { name: "Grain", exact: true }).click();
    await page.getByRole("menuitemradio", { name: "By day" }).click();
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await page.getByRole("region", { name: "Coverage" }).waitFor();
    const seconds = await timeKey(page, "4", 'document.querySelectorAll(".spark-series").length > 1');
    await page.getByText(`${DAYS.toLocaleString("en-US")} segments by day`).waitFor();
    return seconds;
  });
}
