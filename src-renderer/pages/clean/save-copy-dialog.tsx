import { useRef, useState, type ReactElement } from "react";
import { describeCleaning } from "../../../src-shared/clean/wording.ts";
import type { Progress } from "../../../src-shared/progress.ts";
import type { CleanedCopy } from "../../../src-shared/schema/cleaning.ts";
import type { SourceDescription } from "../../../src-shared/schema/source.ts";
import { inAppWords } from "../../../src-shared/wording/in-app-words.ts";
import { visibleText } from "../../../src-shared/wording/values.ts";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { ReadProgress } from "../../parts/recipe/read-progress.tsx";
import { useCopyExtras } from "../../parts/recipe/use-copy-extras.tsx";
import { call } from "../../state/call.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { fileStem } from "../../ui/file-stem.ts";
import { FormatField } from "../../ui/format-field.tsx";
import { SaveDialog } from "../../ui/save-dialog.tsx";
import { optionsOf } from "../../ui/segmented.tsx";
import { everyRowWords } from "../../parts/reading-words.ts";

const NEW_TABLES: Record<string, string> = {
  csv: "CSV",
  xlsx: "Excel",
  parquet: "Parquet",
  jsonl: "JSON Lines",
  arrow: "Arrow",
};
const OTHER_ENDINGS = ["tsv", "psv", "json", "gz"];

/** The ending under which a copy is the source's own file with the changes put in. */
function ownEnding({ files, read }: SourceDescription): string | undefined {
  const isSpliced = read.format === "delimited" || (read.format === "xlsx" && !read.workbook);
  const name = isSpliced && files.length === 1 ? files[0]?.name : undefined;
  return /\.([a-z]+)$/.exec(name?.toLowerCase().replace(/\.(gz|zst)$/, "") ?? "")?.[1];
}

export function SaveCopyDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const own = ownEnding(preview.source);
  const formats = own ? Object.assign({ [own]: "" }, NEW_TABLES, { [own]: "As the source" }) : NEW_TABLES;
  const [ending, setEnding] = useState(own ?? (preview.source.read.format === "parquet" ? "parquet" : "csv"));
  const [writing, setWriting] = useState<{ progress?: Progress }>();
  const [written, setWritten] = useState<{ copy: CleanedCopy; paths: string[] }>();
  const isWritten = useRef(false);
  const extras = useCopyExtras(analysis);

  async function write(target: { path: string; replace: boolean }, signal: AbortSignal): Promise<void> {
    setWriting({});
    const copy = await call(
      "clean.write",
      { setup, ...target, ...extras.pathsFor(target.path) },
      { signal, onProgress: (progress) => setWriting({ progress }) },
    ).finally(() => setWriting(undefined));
    isWritten.current = true;
    setWritten({ copy, paths: [target.path, ...extras.besides(target.path)] });
  }

  // What the copy does not carry over must not pass by in a notice.
  if (written)
    return (
      <Dialog title="Saved the cleaned copy" description={describeCleaning(written.copy)} onClose={onClose}>
        <ul className="field" aria-label="Files">
          {written.paths.map((path) => (
            <li key={path}>
              <code className="dialog-path">{path}</code>
            </li>
          ))}
        </ul>
        {written.copy.notes.map((note) => (
          <p key={note}>{visibleText(inAppWords(note))}</p>
        ))}
      </Dialog>
    );

  return (
    <SaveDialog
      title="Save cleaned copy"
      description={`Runs the recipe on ${everyRowWords(preview.source, setup.tables)}, whatever the sample and filters say. The source is never changed.`}
      suggestedName={`${fileStem(preview.source)}-clean.${ending}`}
      extensions={[...Object.keys(formats), ...OTHER_ENDINGS]}
      besides={extras.besides}
      write={write}
      onClose={() => isWritten.current || onClose()}
    >
      <FormatField value={ending} options={optionsOf(formats)} onChange={setEnding} />
      {extras.fields}
      {writing && <ReadProgress progress={writing.progress} />}
    </SaveDialog>
  );
}
