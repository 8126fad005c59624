import { expect, test } from "vitest";
import { shareAxis } from "../../src-renderer/charts/share-axis.ts";

test("an axis of shares stops at 100%, and small shares keep their own scale", () => {
  expect(shareAxis([0.02, 0.98]).max).toBe(1);
  expect(shareAxis([0.02, 0.1]).max).toBeUndefined();
});
