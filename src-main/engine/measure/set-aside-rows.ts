import type { Job } from "../db/job.ts";
import { textsOf } from "../sources/layout/row-texts.ts";
import { countAside, type AsideKind } from "../sources/layout/set-aside.ts";
import { ASIDE_AS, ROW_NUMBER } from "../sql/stored-column.ts";
import type { Table } from "../table/table.ts";

const LISTED_LINES = 10;

/** The lines that the reader set aside, and the totals that it could not. */
export interface Aside extends Record<"total" | "other", number> {
  /** The first of the totals, and of the others. */
  first: { number: number; kind: AsideKind; text: string }[];
  /** Those among the rows measured. */
  wrongTotals: number[];
}

export async function measureAside(job: Job, { totals, stored, columns, structure }: Table): Promise<Aside> {
  const first =
    totals === null
      ? []
      : await job.all<Aside["first"][number]>(
          `SELECT ${ROW_NUMBER} AS number, ${ASIDE_AS} AS kind, left(concat_ws(' | ', ${textsOf({ columns }).join(", ")}), 200) AS text
           FROM ${totals}
           QUALIFY row_number() OVER (PARTITION BY ${ASIDE_AS} = 'total' ORDER BY ${ROW_NUMBER}) <= ${LISTED_LINES}
           ORDER BY ${ROW_NUMBER}`,
        );
  const wrong = structure.wrongTotals?.length
    ? await job.all<{ number: number }>(
        `SELECT ${ROW_NUMBER} AS number FROM ${stored} WHERE ${ROW_NUMBER} IN (${structure.wrongTotals.join(", ")}) ORDER BY 1`,
      )
    : [];
  return { ...(await countAside(job, totals)), first, wrongTotals: wrong.map(({ number }) => number) };
}
