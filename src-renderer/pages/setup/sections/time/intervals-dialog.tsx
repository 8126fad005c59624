import { ArrowRight, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import {
  columnEnd,
  endColumn,
  intervalPairs,
  isRole,
  ROLE_TITLES,
  ROLES,
} from "../../../../../src-shared/segments/time-setup.ts";
import type { AnalysisDialogProps } from "../../../../parts/page-props.ts";
import { timeColumns } from "../../../../parts/time/time-columns.ts";
import { Button } from "../../../../ui/button.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { firstClick } from "../../../../ui/first-click.ts";
import { Form } from "../../../../ui/form.tsx";
import { Select } from "../../../../ui/select.tsx";
import "./time-dialogs.css";

type Pair = [start: string, end: string];

export function IntervalsDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup } = analysis;
  const ends = [
    ...new Set([...ROLES.filter((role) => setup.roles?.[role]), ...timeColumns(analysis).map(columnEnd)]),
  ];
  const labelOf = (name: string): string =>
    isRole(name) && setup.roles?.[name] !== undefined
      ? `${ROLE_TITLES[name]} role (${endColumn(setup, name)})`
      : endColumn(setup, name);
  const [start, end] = ends;
  const fresh: Pair[] = start !== undefined && end !== undefined ? [[start, end]] : [];
  const measured = intervalPairs(setup);
  const [pairs, setPairs] = useState(measured.length > 0 ? measured : fresh);

  function onConfirm(): void {
    analysis.change({ intervals: pairs.length > 0 ? pairs : undefined });
    onClose();
  }

  return (
    <Dialog
      title="Intervals"
      description="Each runs from a start to an end: a role, or any time column. With none listed, each role is paired with the next."
      confirm={{ label: "Apply", onConfirm }}
      onClose={onClose}
    >
      <Form>
        {pairs.map(([from, to], place) => (
          <div key={place} className="field-row interval-ends">
            <Select
              label={`Start of interval ${place + 1}`}
              value={from}
              options={ends}
              labelOf={labelOf}
              onChange={(name) => setPairs(pairs.with(place, [name, to]))}
              focused={place === 0}
            />
            <ArrowRight size={14} aria-hidden />
            <Select
              label={`End of interval ${place + 1}`}
              value={to}
              options={ends}
              labelOf={labelOf}
              onChange={(name) => setPairs(pairs.with(place, [from, name]))}
            />
            <Button
              variant="quiet"
              aria-label={`Remove interval ${place + 1}`}
              onClick={firstClick(() => setPairs(pairs.toSpliced(place, 1)))}
            >
              <X size={14} aria-hidden />
            </Button>
          </div>
        ))}
        {fresh.length > 0 ? (
          <div>
            <Button onClick={() => setPairs([...pairs, ...fresh])}>Add an interval</Button>
          </div>
        ) : (
          <p className="muted">
            An interval needs two time columns. Text as time makes one of a text column.
          </p>
        )}
      </Form>
    </Dialog>
  );
}
