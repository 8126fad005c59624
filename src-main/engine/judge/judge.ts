import type { FindingKind } from "../../../src-shared/finding-kinds.ts";
import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { EvidenceItem, Finding } from "../../../src-shared/schema/finding.ts";
import type { Scalar } from "../../../src-shared/schema/scalar.ts";
import type { Setup } from "../../../src-shared/schema/setup.ts";
import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import { allSettled } from "../db/all-settled.ts";
import type { Job } from "../db/job.ts";
import { joinConditions } from "../db/sql.ts";
import { tally } from "../measure/frequencies.ts";
import type { Measures } from "../measure/measure-table.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import type { Table } from "../rows/table.ts";
import { valueCondition, type ValueSelection } from "../rows/value-condition.ts";
import type { Structure } from "../sources/source.ts";

/** What is known with or without reading values. */
export interface Case {
  job: Job;
  setup: Setup;
  source: SourceDescription;
  structure: Structure;
  profiles: ColumnProfile[];
  /** The rows that counts are taken over. */
  rows: number;
  /** How many of those rows each file holds. */
  rowsByFile(): Promise<Map<number, number>>;
  /** Null on a metadata-only run. */
  table: Table | null;
}

/** A case whose values were read and measured. */
export interface ReadCase extends Case {
  table: Table;
  measures: Measures;
}

/** A finding before it has its tier. */
export interface Draft extends Omit<Finding, "id" | "severity" | "evidence"> {
  evidence: Partial<Finding["evidence"]>;
  /** Set when a table has one finding of this kind at most, so that the kind is its id. */
  sole?: true;
  /** For a finding on one column: the condition on its frequency table that picks the same rows. */
  where?: string;
  /** It is left out when findings of these kinds on the same column open all of its rows. */
  explainedBy?: FindingKind[];
}

/** Null when there is nothing to look at; or why the check could not be made. */
export type Judgement = Draft[] | null | { unavailable: string };

export type Judge =
  | { kind: FindingKind; needs: "structure" | "footers"; judge(found: Case): Judgement | Promise<Judgement> }
  | {
      kind: FindingKind;
      needs: "values" | "every-row";
      judge(found: ReadCase): Judgement | Promise<Judgement>;
    };

export type ColumnDraft = Omit<Draft, "kind" | "columns">;

/** A judge that looks at each column that it applies to, alone. */
export function eachColumn(
  kind: FindingKind,
  applies: (column: MeasuredColumn, found: ReadCase) => boolean,
  judgeColumn: (column: MeasuredColumn, found: ReadCase) => ColumnDraft | null | Promise<ColumnDraft | null>,
  needs: "values" | "every-row" = "values",
): Judge {
  return {
    kind,
    needs,
    async judge(found): Promise<Judgement> {
      const columns = found.measures.columns.filter(
        (column) => column.facts.present > 0 && applies(column, found),
      );
      if (columns.length === 0) return null;
      const drafts = columns.map(async (column) => {
        const draft = await judgeColumn(column, found);
        return draft ? [{ ...draft, kind, columns: [column.name] }] : [];
      });
      return (await allSettled(drafts)).flat();
    },
  };
}

export function isText({ category }: MeasuredColumn): boolean {
  return category === "text";
}

/** The count, evidence and selection of the values that any of `selections` picks, all from those selections. */
export async function valuesFound(
  column: MeasuredColumn,
  ...selections: ValueSelection[]
): Promise<Pick<Draft, "rows" | "evidence" | "selection" | "where">> {
  const where = joinConditions(
    selections.map((selection) => valueCondition(selection, column, "value")),
    "OR",
  );
  const [only] = selections;
  const selection = only && selections.length === 1 ? only : { type: "any" as const, of: selections };
  return { ...(await tallied(column, where)), selection };
}

export async function tallied(
  column: MeasuredColumn,
  where: string,
): Promise<Pick<Draft, "rows" | "where"> & { evidence: Finding["evidence"] }> {
  const { rows, distinct, values } = await tally(column, where);
  const items = values.map(({ value, count }) => valueEvidence(column.name, value, count));
  return { rows, where, evidence: { items, more: distinct - items.length } };
}

export function valueEvidence(column: string, value: Scalar, rows: number): EvidenceItem {
  return { value, rows, selection: { type: "values", column, values: [value] } };
}
