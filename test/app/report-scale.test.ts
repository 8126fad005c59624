import { expect, it } from "vitest";
import { offsetAt, rowScale, rowsInView } from "../../src-renderer/grid/row-scale.ts";

const VIEW_HEIGHT = 301;
/** Chromium's limit on an element's height, on a screen with four device pixels to a pixel. */
const TALLEST_ELEMENT = 2 ** 25 / 4;

it.each([1, 11, 515, 142_858, 35_000_000, 5_000_000_000])(
  "scrolls from the first to the last of %i rows",
  (total) => {
    const scale = rowScale(total, VIEW_HEIGHT);
    // A browser may stop a fraction of a pixel short of the end.
    const bottom = Math.max(0, scale.trackHeight - VIEW_HEIGHT - 0.5);
    expect(scale.trackHeight).toBeLessThan(TALLEST_ELEMENT);
    expect(rowsInView(offsetAt(0, scale), VIEW_HEIGHT, total).first).toBe(0);
    expect(rowsInView(offsetAt(bottom, scale), VIEW_HEIGHT, total).end).toBe(total);
  },
);
