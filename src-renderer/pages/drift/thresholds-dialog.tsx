import { useState, type ReactElement } from "react";
import {
  DRIFT_DEFAULTS,
  DRIFT_RANGES,
  readThreshold,
  type Threshold,
} from "../../../src-shared/compare/drift-defaults.ts";
import type { DriftSettings } from "../../../src-shared/schema/drift-settings.ts";
import { readingOf, readNumber } from "../../../src-shared/wording/typed-number.ts";
import { merged } from "../../state/setup-changes.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Form, FormLine } from "../../ui/form.tsx";
import { TextInput } from "../../ui/text-input.tsx";

const FIELDS: { key: Threshold; label: string; hint: string }[] = [
  { key: "missingPoints", label: "Missing rate", hint: "It must move by more than this many points." },
  { key: "rowFactor", label: "Row count", hint: "It must grow or shrink by this factor." },
  {
    key: "distance",
    label: "Distance",
    hint: "Between two distributions. For numbers, about this many SDs.",
  },
  {
    key: "categoryPercent",
    label: "Categories",
    hint: "Values that are new or gone must hold this percentage.",
  },
];

interface ThresholdsDialogProps {
  settings: DriftSettings | undefined;
  onApply: (settings: DriftSettings) => void;
  onClose: () => void;
}

export function ThresholdsDialog({ settings, onApply, onClose }: ThresholdsDialogProps): ReactElement {
  const [typed, setTyped] = useState<Partial<Record<Threshold, string>>>({});
  const fields = FIELDS.map((field) => {
    const text = typed[field.key] ?? String(settings?.[field.key] ?? "");
    const value = readThreshold(field.key, readNumber(text) ?? "");
    return { ...field, text, value, invalid: value === undefined && text.trim() !== "" };
  });

  function onConfirm(): void {
    onApply(merged(settings, Object.fromEntries(fields.map(({ key, value }) => [key, value]))));
    onClose();
  }

  return (
    <Dialog
      title="How much must change"
      description="A column drifts when it moves this far, and by more than chance. Save Setup keeps these."
      confirm={{ label: "Apply", onConfirm, disabled: fields.some(({ invalid }) => invalid) }}
      onClose={onClose}
    >
      <Form>
        {fields.map(({ key, label, hint, text, invalid }, index) => (
          <FormLine
            key={key}
            label={label}
            hint={readingOf("any", text) ?? hint}
            problem={invalid ? `Give a number ${DRIFT_RANGES[key].words}.` : undefined}
          >
            <TextInput
              {...{ label, invalid, value: text, focused: index === 0 }}
              placeholder={String(DRIFT_DEFAULTS[key])}
              onChange={(next) => setTyped({ ...typed, [key]: next })}
            />
          </FormLine>
        ))}
      </Form>
    </Dialog>
  );
}
