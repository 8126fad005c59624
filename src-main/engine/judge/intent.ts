import { boundsText } from "../../../src-shared/checks/bounds.ts";
import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { intentRules } from "../../../src-shared/checks/intent.ts";
import type { FindingKind } from "../../../src-shared/finding-kinds.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import { counted, listed } from "../../../src-shared/wording/numbers.ts";
import { ruleSelection } from "../checks/rule-selection.ts";
import { allSettled } from "../db/all-settled.ts";
import { joinConditions, quoteName } from "../db/sql.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { breaksRule } from "../rows/rule-condition.ts";
import { typedRelation } from "../rows/table.ts";
import { ROW_NUMBER } from "../sources/source.ts";
import { tallied, type Draft, type Judge, type Judgement, type ReadCase } from "./judge.ts";
import { countedDoing, rowsHold } from "./sentences.ts";

const LISTED_KEYS = 5;

type Broken = Pick<Draft, "rows" | "evidence" | "selection">;
type Words = (broken: Broken, subject: string, check: Check) => string;

/** A judge for one kind of rule of column intent. Rules on columns that the run left out are not judged. */
function intentJudge(kind: FindingKind, summary: Words, advice: string): Judge {
  return {
    kind,
    needs: "values",
    async judge(found): Promise<Judgement> {
      const declared = intentRules(found.setup).filter((rule) => rule.kind === kind);
      const rules = declared.flatMap(({ check, field }) => {
        const names = checkColumns(check);
        const columns = names.flatMap(
          (name) => found.measures.columns.find((column) => column.name === name) ?? [],
        );
        return columns.length === names.length ? [{ check, field, names, columns }] : [];
      });
      if (rules.length === 0)
        return declared.length === 0 ? null : { unavailable: "its columns were not measured" };
      const drafts = rules.map(async ({ check, field, names, columns }): Promise<Draft[]> => {
        const broken = await findBroken(found, check, columns);
        if (broken.rows === 0) return [];
        const id = field === "key" ? { sole: true as const } : {};
        return [
          { ...broken, ...id, kind, columns: names, summary: summary(broken, listed(names), check), advice },
        ];
      });
      return (await allSettled(drafts)).flat();
    },
  };
}

/** Only a key of several columns goes back to the rows. */
async function findBroken(found: ReadCase, check: Check, columns: MeasuredColumn[]): Promise<Broken> {
  const [first] = columns as [MeasuredColumn];
  const selection = ruleSelection(check, found.setup);
  if (selection?.type === "breaks")
    return { ...(await tallied(first, breaksRule(selection.rule, first, "value"))), selection };
  if (selection?.type !== "repeated") return incomplete(found, columns);
  if (columns.length > 1) return repeatedKeys(found, columns);
  const { rows, evidence } = await tallied(first, "n > 1");
  const groups = evidence.items.length + evidence.more;
  return {
    rows,
    evidence: { ...evidence, groups, extraRows: rows - groups },
    selection,
  };
}

async function incomplete({ measures, rows: all }: ReadCase, columns: MeasuredColumn[]): Promise<Broken> {
  const holey = columns.filter(({ facts }) => facts.present < all);
  const items = holey.map(({ name, facts }) => ({
    label: name,
    rows: all - facts.present,
    selection: { type: "missing" as const, columns: [name] },
  }));
  const empty = holey.some(({ facts }) => facts.present === 0);
  return {
    rows: empty
      ? all
      : holey.length === 0
        ? 0
        : await measures.missing.rowsMissingAny(holey.map(({ name }) => name)),
    evidence: columns.length > 1 ? { items } : {},
    selection: { type: "missing", columns: columns.map(({ name }) => name) },
  };
}

async function repeatedKeys({ job, table }: ReadCase, columns: MeasuredColumn[]): Promise<Broken> {
  const key = columns.map(({ name }) => quoteName(name));
  const found = await job.all<Record<string, string> & { n: number; groups: number; total: number }>(
    `SELECT ${key.map((name, at) => `${name}::VARCHAR AS "#${at}"`).join(", ")},
       count(*) AS n, count(*) OVER () AS groups, sum(count(*)) OVER () AS total
     FROM ${typedRelation({ stored: table.stored, columns })}
     WHERE ${joinConditions(
       key.map((name) => `${name} IS NOT NULL`),
       "AND",
     )}
     GROUP BY ${key.join(", ")} HAVING count(*) > 1
     ORDER BY count(*) DESC, min(${ROW_NUMBER}) LIMIT ${LISTED_KEYS}`,
  );
  const { groups = 0, total: rows = 0 } = found[0] ?? {};
  const items = found.map((row) => {
    const parts = columns.map(({ name }, at) => ({
      type: "values" as const,
      column: name,
      values: [row[`#${at}`] ?? ""],
    }));
    return {
      label: parts.flatMap(({ values }) => values).join(", "),
      rows: row.n,
      selection: { type: "every" as const, of: parts },
    };
  });
  return {
    rows,
    evidence: { items, more: groups - items.length, groups, extraRows: rows - groups },
    selection: { type: "repeated", columns: columns.map(({ name }) => name) },
  };
}

export const INTENT_JUDGES: Judge[] = [
  intentJudge(
    "repeated-key",
    ({ rows, evidence }, key) =>
      `The key (${key}) should name one row, but ${counted(rows, "row")} share ${counted(evidence.groups ?? 0, "key")}.`,
    "Was a load run twice, or does the key need another column? A join on it will multiply these rows.",
  ),
  intentJudge(
    "incomplete-key",
    ({ rows }, key) => `${countedDoing(rows, "row", "lacks", "lack")} a value in the key (${key}).`,
    "Nothing can name or join these rows. Find where they lose their key.",
  ),
  intentJudge(
    "required-missing",
    ({ rows }, name) => `${name} is required, but ${countedDoing(rows, "row", "has", "have")} no value.`,
    "Find where the value is lost, or stop requiring it.",
  ),
  intentJudge(
    "not-allowed",
    ({ rows }, name) => `${rowsHold(rows)} a value that is not allowed in ${name}.`,
    "Values are compared as stored, so case and spaces count. Mend them, or allow those that are right.",
  ),
  intentJudge(
    "out-of-range",
    ({ rows }, name, check) =>
      `${name} must be ${boundsText(check.type === "range" ? check : {})}, but ${rowsHold(rows)} a value that is not.`,
    "Is it another unit or a stand-in for “unknown”? If the values are right, widen the range.",
  ),
  intentJudge(
    "unparsed-numbers",
    ({ rows }, name, check) =>
      `${rowsHold(rows)} a value of ${name} that does not read as a ${"readAs" in check && check.readAs === "integer" ? "whole number" : "decimal"}.`,
    "No range can judge these values. Mend them, or read their marker as missing.",
  ),
];
