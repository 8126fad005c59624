import type { EChartsType } from "echarts/core";
import { Download } from "lucide-react";
import { useState, type ReactElement } from "react";
import { call } from "../state/call.ts";
import { useCommands } from "../state/use-commands.ts";
import { useNotice } from "../state/use-window.ts";
import { fileWords } from "../ui/file-stem.ts";
import { FormatField } from "../ui/format-field.tsx";
import { SaveDialog } from "../ui/save-dialog.tsx";
import { optionsOf } from "../ui/segmented.tsx";
import type { ImageFormat } from "./chart-image.ts";

const FORMATS = optionsOf<ImageFormat>({ png: "PNG", svg: "SVG" });

/** The button in a chart's corner, and File > Save Chart. */
export function SaveChart({ chart, title }: { chart: EChartsType; title: string }): ReactElement {
  const [saving, setSaving] = useState(false);
  const [format, setFormat] = useState<ImageFormat>("png");
  const notice = useNotice();
  useCommands({ saveChart: () => setSaving(true) });

  async function write(target: { path: string; replace: boolean }): Promise<void> {
    const typed = FORMATS.find(({ value }) => target.path.toLowerCase().endsWith(`.${value}`));
    const { chartImage } = await import("./chart-image.ts");
    await call("image.save", { bytes: await chartImage(chart, title, typed?.value ?? format), ...target });
    notice(`Saved ${target.path}`);
  }

  return (
    <>
      <button
        type="button"
        className="chart-save"
        aria-label="Save chart"
        title="Save chart"
        onClick={() => setSaving(true)}
      >
        <Download size={14} aria-hidden />
      </button>
      {saving && (
        <SaveDialog
          title="Save chart"
          description={title}
          suggestedName={`${fileWords(title) ?? "chart"}.${format}`}
          extensions={FORMATS.map(({ value }) => value)}
          write={write}
          onClose={() => setSaving(false)}
        >
          <FormatField value={format} options={FORMATS} onChange={setFormat} />
        </SaveDialog>
      )}
    </>
  );
}
