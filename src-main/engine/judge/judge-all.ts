import { group } from "d3-array";
import * as judges from "./judges.ts";
import { FINDING_KINDS } from "../../../src-shared/finding-kinds.ts";
import type { Finding } from "../../../src-shared/schema/finding.ts";
import type { Coverage, KindState, Precision } from "../../../src-shared/schema/report.ts";
import { joinConditions } from "../db/quote.ts";
import { tally } from "../measure/tally.ts";
import type { Case, Draft, Judge, Judgement, ReadCase } from "./judge.ts";

const KINDS = Object.keys(FINDING_KINDS);
const JUDGES = Object.values(judges)
  .flat()
  .toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));

export interface Judged extends Pick<Coverage, "checks" | "limits"> {
  findings: Finding[];
}

export async function judgeAll(found: Case | ReadCase, precision: Precision): Promise<Judged> {
  const outcomes = await Promise.all(
    JUDGES.map(async (judge) => ({ judge, judgement: await runJudge(judge, found, precision) })),
  );
  const drafts = outcomes.flatMap(({ judgement }) => (Array.isArray(judgement) ? judgement : []));
  const byColumn = group(drafts, ({ columns }) => columns[0]);
  const explained = await Promise.all(
    drafts.map((draft) => isExplained(draft, byColumn.get(draft.columns[0]) ?? [], found)),
  );
  const findings = drafts.filter((_, index) => !explained[index]).map(toFinding);
  return {
    findings: findings.toSorted((a, b) => Number(a.severity === "note") - Number(b.severity === "note")),
    checks: outcomes.map(({ judge, judgement }) => ({
      kind: judge.kind,
      state: stateOf(judge, judgement, precision),
    })),
    // A metadata-only run states its one limit once, not for each kind.
    limits: outcomes.flatMap(({ judge, judgement }) =>
      judgement && "unavailable" in judgement && precision !== "metadata"
        ? [{ subject: FINDING_KINDS[judge.kind].title, reason: judgement.unavailable }]
        : [],
    ),
  };
}

function runJudge(
  judge: Judge,
  found: Case | ReadCase,
  precision: Precision,
): Judgement | Promise<Judgement> {
  if (found.rows === 0 && judge.needs !== "structure") return null;
  if (judge.needs === "structure" || judge.needs === "footers") return judge.judge(found);
  if (!("measures" in found)) return { unavailable: "needs the values" };
  if (judge.needs === "every-row" && precision !== "exact") return { unavailable: "needs every row checked" };
  return judge.judge(found);
}

function stateOf({ needs }: Judge, judgement: Judgement, precision: Precision): KindState {
  if (judgement === null) return "skipped";
  if (!Array.isArray(judgement)) return "unavailable";
  return needs === "structure" && precision !== "exact" ? "metadata" : precision;
}

/** One cause gives one finding. */
async function isExplained(draft: Draft, onColumn: Draft[], found: Case | ReadCase): Promise<boolean> {
  const { explainedBy, where, columns } = draft;
  if (!explainedBy || where === undefined || !("measures" in found)) return false;
  const causes = onColumn.flatMap((other) => (explainedBy.includes(other.kind) ? (other.where ?? []) : []));
  const column = causes.length > 0 && found.measures.columns.find(({ name }) => name === columns[0]);
  if (!column) return false;
  return (
    (await tally(column, `(${where}) AND NOT ${joinConditions([...causes, "false"], "OR")}`, 1)).rows === 0
  );
}

function toFinding({ kind, sole, columns, rows, summary, advice, evidence, selection }: Draft): Finding {
  return {
    id: sole ? kind : `${kind}:${columns[0] ?? ""}`,
    kind,
    severity: FINDING_KINDS[kind].severity,
    columns,
    rows,
    summary,
    advice,
    evidence: { items: [], more: 0, ...evidence },
    selection,
  };
}
