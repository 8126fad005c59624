import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import type { FormatFit } from "../../../../../src-shared/schema/time-setup.ts";
import { counted, formatCount } from "../../../../../src-shared/wording/numbers.ts";
import { visibleText } from "../../../../../src-shared/wording/values.ts";
import type { AnalysisDialogProps } from "../../../../parts/page-props.ts";
import { textColumns } from "../../../../parts/time/time-columns.ts";
import { call } from "../../../../state/call.ts";
import { ENGINE_STATE } from "../../../../state/engine-queries.ts";
import { ColumnLine } from "../../../../ui/column-line.tsx";
import { Dialog } from "../../../../ui/dialog.tsx";
import { Form, FormLine } from "../../../../ui/form.tsx";
import { TextInput } from "../../../../ui/text-input.tsx";
import "./time-dialogs.css";

const MOST_OFFERED = 6;

interface FormatDialogProps extends AnalysisDialogProps {
  /** The column that it opens on. */
  first: string;
  onApply: (column: string, format: string) => void;
}

export function FormatDialog({ analysis, first, onApply, onClose }: FormatDialogProps): ReactElement {
  const { read, textAsTime = {}, timeZone = "UTC" } = analysis.setup;
  const formats = new Map(Object.entries(textAsTime));
  const [column, setColumn] = useState(first);
  const [typed, setTyped] = useState(formats.get(first));
  const asked = { read, column, custom: typed === "" ? undefined : typed };
  const fits = useQuery({
    queryKey: [...ENGINE_STATE, "time-formats", asked],
    queryFn: ({ signal }) => call("dataset.timeFormats", asked, { signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const { values = 0, offered = [], custom = null } = fits.data ?? {};
  const best = offered.filter(({ reads }) => reads > 0).slice(0, MOST_OFFERED);
  const format = typed ?? best[0]?.format ?? "";
  const fit = typed === undefined ? best[0] : custom;
  const problem = fits.error?.message ?? fit?.problem ?? undefined;
  const readsWords = ({ reads }: FormatFit): string => `${formatCount(reads)} of ${formatCount(values)}`;

  let hint = "%Y year, %m month, %d day, %H hour, %M minute, %S second, %z offset.";
  if (fit?.example) {
    const zone = fit.zoned
      ? "Its offset gives a UTC instant."
      : `It has no zone, so it is taken as ${timeZone}.`;
    hint = `Reads ${readsWords(fit)}: ${visibleText(fit.example.text)} is ${fit.example.time}. ${zone}`;
  } else if (fit) hint = `Reads ${readsWords(fit)}. ${hint}`;

  function chooseColumn(name: string): void {
    setColumn(name);
    setTyped(formats.get(name));
  }

  function onConfirm(): void {
    onApply(column, format);
    onClose();
  }

  const unready = format === "" || problem !== undefined || (typed === undefined && fits.isPlaceholderData);
  return (
    <Dialog
      title="Text as time"
      description="It can then be a grain or take a role. Other checks still see the text."
      confirm={{ label: "Apply", onConfirm, disabled: unready }}
      onClose={onClose}
    >
      <Form>
        <ColumnLine value={column} options={textColumns(analysis)} onChange={chooseColumn} />
        <FormLine label="Offered">
          <div className="format-list" role="radiogroup" aria-label="Offered formats">
            {best.map((each) => (
              <label key={each.format}>
                <input
                  type="radio"
                  name="format"
                  checked={each.format === format}
                  onChange={() => setTyped(each.format)}
                />
                <code className="truncated">{each.format}</code>
                <span className="muted digits">reads {readsWords(each)}</span>
              </label>
            ))}
            {fits.data && best.length === 0 && (
              <p className="muted">No usual format reads any of the {counted(values, "previewed value")}.</p>
            )}
          </div>
        </FormLine>
        <FormLine label="Format" hint={hint} problem={problem}>
          <TextInput label="Format" value={format} onChange={setTyped} invalid={problem !== undefined} />
        </FormLine>
      </Form>
    </Dialog>
  );
}
