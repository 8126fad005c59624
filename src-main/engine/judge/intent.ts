import { boundsText } from "../../../src-shared/checks/bounds.ts";
import { checkColumns } from "../../../src-shared/checks/fields.ts";
import { intentRules } from "../../../src-shared/checks/intent.ts";
import { ruleSelection } from "../../../src-shared/checks/rule-selection.ts";
import { repeatsAsWritten } from "../../../src-shared/checks/wording.ts";
import type { FindingKind } from "../../../src-shared/finding-kinds.ts";
import type { Check } from "../../../src-shared/schema/checks.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import { counted, listed } from "../../../src-shared/wording/numbers.ts";
import type { Repeats } from "../counts/counter.ts";
import type { MeasuredColumn } from "../measure/measured-column.ts";
import { comparedColumns } from "../sql/compile-selection.ts";
import { breaksRule } from "../sql/rule-condition.ts";
import { tallied, type Draft, type Judge, type Judgement, type ReadCase } from "./judge.ts";
import { countedDoing, rowsHold } from "./sentences.ts";

type Broken = Pick<Draft, "rows" | "evidence" | "selection"> & { rowsAsWritten?: number };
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
      return (await Promise.all(drafts)).flat();
    },
  };
}

async function findBroken(found: ReadCase, check: Check, columns: MeasuredColumn[]): Promise<Broken> {
  const [first] = columns as [MeasuredColumn];
  const selection = ruleSelection(check, found.setup);
  if (selection?.type === "breaks") {
    const compared = comparedColumns(selection).length > 0 ? await first.compared() : first;
    return { ...(await tallied(first, breaksRule(selection.rule, compared, "value"))), selection };
  }
  if (selection?.type !== "repeated") return incomplete(found, columns);
  const { repeats, rowsAsWritten } = found.measures.key ?? {};
  const { rows, evidence } = repeats ? repeatedKeys(repeats, columns) : await tallied(first, "n > 1");
  const groups = evidence.items.length + evidence.more;
  return { rows, rowsAsWritten, evidence: { ...evidence, groups, extraRows: rows - groups }, selection };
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

function repeatedKeys(
  { rows, groups, largest }: Repeats,
  columns: MeasuredColumn[],
): Pick<Finding, "rows" | "evidence"> {
  const items = largest.map(({ copies, values }) => ({
    label: values.join(", "),
    rows: copies,
    selection: {
      type: "every" as const,
      of: columns.map(({ name }, at) => ({
        type: "values" as const,
        column: name,
        values: [values[at] ?? ""],
      })),
    },
  }));
  return { rows, evidence: { items, more: groups - items.length } };
}

export const INTENT_JUDGES: Judge[] = [
  intentJudge(
    "repeated-key",
    ({ rows, evidence, rowsAsWritten = rows }, key) =>
      `The key (${key}) should name one row, but ${counted(rows, "row")} share ${counted(evidence.groups ?? 0, "key")}.` +
      (rowsAsWritten < rows ? ` ${repeatsAsWritten(rowsAsWritten)}` : ""),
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
