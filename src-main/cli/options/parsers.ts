import { InvalidArgumentError } from "commander";
import { parseValueList } from "../../../src-shared/checks/value-list.ts";

const SIZE_UNITS = "kmgt";
const LEAST_MEMORY = 64 * 1024 ** 2;

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    const value = /^\d+([,_]\d{3})*$/.test(text) ? Number(text.replace(/[,_]/g, "")) : NaN;
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

/** "1GiB" and "1G" count in 1,024s, "1GB" in 1,000s. */
function bytesIn(text: string): number {
  const [, amount, unit = "", ending] = /^(\d+(?:\.\d+)?) ?([kmgt])(ib|b)?$/.exec(text.toLowerCase()) ?? [];
  return Number(amount) * (ending === "b" ? 1000 : 1024) ** (SIZE_UNITS.indexOf(unit) + 1);
}

export function diskSize(text: string): number {
  const bytes = text === "0" ? 0 : bytesIn(text);
  if (bytes <= Number.MAX_SAFE_INTEGER) return Math.floor(bytes);
  throw new InvalidArgumentError("Give 0, or a size such as 500MiB or 10GiB.");
}

export function memorySize(text: string): number {
  const bytes = bytesIn(text);
  if (bytes >= LEAST_MEMORY && bytes <= Number.MAX_SAFE_INTEGER) return Math.floor(bytes);
  throw new InvalidArgumentError("Give a size of 64MiB or more, such as 512MiB or 2GiB.");
}

/** Names between commas. One that holds a comma goes in double quotes, as in a CSV header. */
export function names(text: string, earlier: string[] = []): string[] {
  const found = parseValueList(text).filter((name) => name !== "");
  if (found.length === 0) throw new InvalidArgumentError("Give at least one name.");
  return [...new Set([...earlier, ...found])];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
