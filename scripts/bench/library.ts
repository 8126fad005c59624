import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Assay from "../../src-main/library/index.ts";
import { distFolder } from "../project.ts";

const WARMING_CALLS = 5;
const STATES = ["new", "paid", "sent", "returned"];

export function builtLibrary(): Promise<typeof Assay> {
  return import(pathToFileURL(join(distFolder(), "library", "index.mjs")).href) as Promise<typeof Assay>;
}

/** One `profile` of records of ten fields by the built library, once it is warm. */
export async function timeRecords(count: number): Promise<number> {
  const { profile } = await builtLibrary();
  const records = Array.from({ length: count }, (_, row) => order(row));
  for (let call = 0; call < WARMING_CALLS; call++) await profile(records.slice(0, 100));
  const start = performance.now();
  await profile(records);
  return (performance.now() - start) / 1000;
}

function order(row: number): object {
  const mixed = Math.imul(row + 1, 0x9e3779b1) >>> 0;
  return {
    id: row,
    customer: mixed % 50_000,
    email: `customer${mixed % 50_000}@example.com`,
    sku: `SKU-${mixed % 9973}`,
    state: STATES[mixed % STATES.length],
    quantity: 1 + (mixed % 7),
    amount: (mixed % 100_003) / 100,
    discount: mixed % 5 === 0 ? null : (mixed % 30) / 100,
    gift: mixed % 11 === 0,
    placed: new Date(Date.UTC(2024, 0, 1) + row * 30_000),
  };
}
