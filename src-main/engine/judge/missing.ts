import type { ColumnProfile } from "../../../src-shared/schema/column-profile.ts";
import type { EvidenceItem } from "../../../src-shared/schema/finding.ts";
import { counted, formatShare, listed } from "../../../src-shared/wording/numbers.ts";
import type { Case, Draft, Judge, Judgement, ReadCase } from "./judge.ts";

/** The columns with nulls, but for those whose every null is already told as a file that lacks the column. */
function columnsWithNulls({ profiles, structure, rowsByFile }: Case): ColumnProfile[] {
  return profiles.filter(({ name, missing }) => {
    const lacking = structure.missingInFiles.find(({ column }) => column === name)?.files ?? [];
    return (missing ?? 0) > lacking.reduce((rows, file) => rows + (rowsByFile.get(file) ?? 0), 0);
  });
}

function missingEvidence({ name, missing }: ColumnProfile): EvidenceItem {
  return { label: name, rows: missing ?? 0, selection: { type: "missing", columns: [name] } };
}

export const alwaysMissing: Judge = {
  kind: "always-missing",
  needs: "footers",
  judge(found): Judgement {
    const empty = columnsWithNulls(found).filter(({ missing }) => missing === found.rows);
    return empty.map(({ name }) => ({
      kind: "always-missing",
      columns: [name],
      rows: found.rows,
      summary: `${name} has no value in any row.`,
      advice: "Was the column renamed or dropped upstream? Restore what fills it, or remove it.",
      evidence: {},
      selection: { type: "missing", columns: [name] },
    }));
  },
};

function groupsMissingTogether(found: ReadCase): ColumnProfile[][] {
  const holey = columnsWithNulls(found);
  return found.measures.missing.together
    .map((names) => holey.filter(({ name }) => names.includes(name)))
    .filter((group) => group.length > 1);
}

export const missingTogether: Judge = {
  kind: "missing-together",
  needs: "values",
  judge(found): Judgement {
    if (found.profiles.length < 2) return null;
    return groupsMissingTogether(found).map((group) => {
      const [columns, rows] = [group.map(({ name }) => name), group[0]?.missing ?? 0];
      return {
        kind: "missing-together",
        columns,
        rows,
        summary: `${listed(columns)} are missing on exactly the same ${rows === 1 ? "row" : counted(rows, "row")}.`,
        advice:
          "One cause is likely, such as a failed join or a source that lacks these fields. What do the rows share?",
        evidence: { items: group.map(missingEvidence) },
        selection: { type: "missing", columns },
      };
    });
  },
};

/** One finding for the partly missing columns that are in no group and that `takes` accepts. */
function pooledJudge(
  kind: "mostly-missing" | "missing-values",
  takes: (rate: number) => boolean,
  howMany: string,
  advice: string,
): Judge {
  return {
    kind,
    needs: "values",
    async judge(found): Promise<Draft[]> {
      const grouped = new Set(groupsMissingTogether(found).flat());
      const pool = columnsWithNulls(found)
        .filter((column) => !grouped.has(column) && column.missing !== found.rows)
        .filter(({ missing }) => takes((missing ?? 0) / found.rows))
        .toSorted((a, b) => (b.missing ?? 0) - (a.missing ?? 0));
      if (pool.length === 0) return [];
      const columns = pool.map(({ name }) => name);
      const rows = await found.measures.missing.rowsMissingAny(columns);
      const affected = `${counted(rows, "row")} (${formatShare(rows, found.rows)})`;
      const summary =
        pool.length === 1
          ? `${listed(columns)} is missing in ${affected}.`
          : `${listed(columns)} are each missing in ${howMany} rows. At least one is missing in ${affected}.`;
      const evidence = { items: pool.map(missingEvidence) };
      return [
        {
          kind,
          sole: true,
          columns,
          rows,
          summary,
          advice,
          evidence,
          selection: { type: "missing", columns },
        },
      ];
    },
  };
}

export const mostlyMissing = pooledJudge(
  "mostly-missing",
  (rate) => rate > 0.5,
  "over half the",
  "Is the field optional, or filled only for some kind of row? Figures drawn from it describe a minority.",
);

export const missingValues = pooledJudge(
  "missing-values",
  (rate) => rate <= 0.5,
  "some",
  "Are the gaps expected? Averages and joins leave these rows out without a word.",
);
