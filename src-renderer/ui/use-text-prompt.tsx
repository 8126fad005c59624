import { useState, type ReactElement } from "react";
import { Dialog } from "./dialog.tsx";
import { FieldProblem } from "./field-problem.tsx";
import { TextInput } from "./text-input.tsx";

export interface Prompt {
  title: string;
  description: string;
  initial: string;
  problemOf?: (text: string) => string | undefined;
  hintOf?: (text: string) => string | undefined;
  apply: (text: string) => void;
}

function TextPrompt({ prompt, onClose }: { prompt: Prompt; onClose: () => void }): ReactElement {
  const [text, setText] = useState(prompt.initial);
  const problem = prompt.problemOf?.(text);
  const hint = prompt.hintOf?.(text);

  function onConfirm(): void {
    prompt.apply(text);
    onClose();
  }

  return (
    <Dialog
      title={prompt.title}
      description={prompt.description}
      confirm={{ label: "Apply", onConfirm, disabled: problem !== undefined }}
      onClose={onClose}
    >
      <div className="field">
        <TextInput
          label={prompt.title}
          value={text}
          onChange={setText}
          invalid={problem !== undefined}
          focused
        />
        {problem ? <FieldProblem>{problem}</FieldProblem> : hint && <p className="form-hint">{hint}</p>}
      </div>
    </Dialog>
  );
}

/** Gives the function that asks for one typed value, and the dialog to render. */
export function useTextPrompt(): [(prompt: Prompt) => void, ReactElement | undefined] {
  const [prompt, setPrompt] = useState<Prompt>();
  return [setPrompt, prompt && <TextPrompt prompt={prompt} onClose={() => setPrompt(undefined)} />];
}
