import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState, type ReactElement } from "react";
import { withoutCheck } from "../../../src-shared/checks/edit-checks.ts";
import { allChecks, withSuggestion } from "../../../src-shared/checks/intent.ts";
import type { Progress } from "../../../src-shared/progress.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { useCopy } from "../../grid/use-copy.ts";
import type { AnalysisDialogProps } from "../../parts/page-props.ts";
import { call } from "../../state/call.ts";
import { useNotice, useReadsUnasked } from "../../state/use-window.ts";
import { Button } from "../../ui/button.tsx";
import { CheckList } from "../../ui/check-list.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { FieldProblem } from "../../ui/field-problem.tsx";
import { everyRowWords } from "../../parts/reading-words.ts";

/** Says what drafting will read, then shows the draft before any of it joins the setup. */
export function SuggestDialog({ analysis, onClose }: AnalysisDialogProps): ReactElement {
  const { setup, preview } = analysis;
  const [progress, setProgress] = useState<Progress>();
  const [unticked, setUnticked] = useState<string[]>([]);
  const abort = useRef<AbortController>(null);
  const notice = useNotice();
  const copy = useCopy();
  useEffect(() => () => abort.current?.abort(), []);
  const draft = useMutation({
    mutationFn: () => {
      abort.current = new AbortController();
      return call("checks.suggest", { setup }, { signal: abort.current.signal, onProgress: setProgress });
    },
    networkMode: "always",
  });

  const readsUnasked = useReadsUnasked();
  const { mutate } = draft;
  useEffect(() => {
    if (readsUnasked) mutate();
  }, [readsUnasked, mutate]);

  if (!draft.data) {
    return (
      <Dialog
        title="Suggest checks"
        description={`Reads ${everyRowWords(preview.source)} and drafts rules that this data passes. You see the draft before anything is added.`}
        confirm={{
          label: draft.isPending ? "Reading…" : "Read and draft",
          disabled: draft.isPending,
          onConfirm: () => draft.mutate(),
        }}
        onClose={onClose}
      >
        {draft.isPending && (
          <progress
            className="check-progress"
            aria-label="Drafting"
            value={progress?.fraction ?? undefined}
          />
        )}
        {draft.error && <FieldProblem>{draft.error.message}</FieldProblem>}
      </Dialog>
    );
  }

  const { yaml } = draft.data;
  const own = new Set(allChecks(setup).map(({ name }) => name));
  const offered = allChecks(withSuggestion(setup, draft.data.setup))
    .map(({ name }) => name)
    .filter((name) => !own.has(name));
  const joined = unticked.reduce(withoutCheck, withSuggestion(setup, draft.data.setup));
  const chosen = offered.filter((name) => !unticked.includes(name));
  const added = counted(chosen.length, "check");

  function onConfirm(): void {
    analysis.change(joined, yaml);
    notice(`Added ${added}. Save the setup to keep them.`);
    onClose();
  }

  return (
    <Dialog
      title="Suggested checks"

      confirm={{ label: `Add ${added}`, onConfirm, disabled: chosen.length === 0 }}
      onClose={onClose}
      wide
    >
      <CheckList
        label="Checks to add"
        options={offered}
        chosen={chosen}
        onChange={(ticked) => setUnticked(offered.filter((name) => !ticked.includes(name)))}
      />
      <div className="replay">
        <p className="muted">Guesses only warn. Where the setup has a rule already, that rule stays.</p>
        <Button onClick={() => copy(yaml, "draft")}>Copy with its comments</Button>
      </div>
      <pre className="run-query" role="region" aria-label="Draft" tabIndex={0}>
        {yaml}
      </pre>
    </Dialog>
  );
}
