import { expect, test } from "vitest";
import { useTextReader } from "../delimited/read-text.ts";

const readText = useTextReader();

test("a last line far over the limit is refused, and not left out of the count", async () => {
  const text = `a,b\n1,2\n3,4\n5,${"x".repeat(40 * 1024 ** 2)}\n`;
  await expect(readText(text)).rejects.toThrow(/Line 4 .* 16 MiB/);
});
