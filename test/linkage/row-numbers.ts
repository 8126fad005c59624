import type { Dataset } from "../../src-main/engine/dataset/dataset.ts";
import type { Linkage } from "../../src-shared/schema/linkage.ts";
import type { Selection } from "../../src-shared/schema/selection.ts";

/** The numbers of a selection's rows, ascending. */
export async function rowNumbers(
  dataset: Dataset,
  { setup, source }: Linkage,
  selection: Selection,
): Promise<number[]> {
  const view = await dataset.openRows({ setup, fingerprint: source.fingerprint, selection });
  const rows = await dataset.page(view.id, 0, view.total + 1);
  await dataset.closeRows(view.id);
  return rows.map(({ number }) => number).toSorted((a, b) => a - b);
}
