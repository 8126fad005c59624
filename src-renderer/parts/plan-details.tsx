import type { ReactElement } from "react";
import type { Precision } from "../../src-shared/schema/report.ts";
import type { ReadPlan } from "../../src-shared/schema/read-plan.ts";
import { counted, formatBytes, formatCount, formatDuration } from "../../src-shared/wording/numbers.ts";
import { FieldProblem } from "../ui/field-problem.tsx";
import "./plan-details.css";

const RESULT_WORDS: Record<Precision, string> = {
  exact: "Exact",
  sampled: "Sampled",
  metadata: "From metadata",
};

export function PlanDetails({ plan }: { plan: ReadPlan }): ReactElement {
  const figures = {
    "Expected result": RESULT_WORDS[plan.precision],
    Rows:
      plan.estimatedRows === null
        ? "Not known yet"
        : `About ${formatCount(Number(plan.estimatedRows.toPrecision(2)))}`,
    Time:
      plan.estimatedSeconds < 1 ? "Under 1 s" : `About ${formatDuration(Math.round(plan.estimatedSeconds))}`,
  };
  return (
    <>
      <dl className="plan-figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt className="section-title">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {plan.passes.length > 0 && (
        <ol className="plan-passes" aria-label="Passes over the source">
          {plan.passes.map((pass, position) => (
            <li key={position}>
              <strong>{pass.purpose}</strong>
              <span className="digits">
                {counted(pass.files, "file")} · {formatBytes(pass.bytes)}
              </span>
              <p className="muted">{pass.reason}</p>
            </li>
          ))}
        </ol>
      )}
      {plan.problems.map(({ field, message }) => (
        <FieldProblem key={field + message}>{message}</FieldProblem>
      ))}
    </>
  );
}
