import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ReactElement,
  type ReactNode,
} from "react";
import { toErrorData } from "../../src-shared/assay-error.ts";
import { call } from "../state/call.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { FieldProblem } from "./field-problem.tsx";
import { withEnding, withOtherEnding } from "./file-ending.ts";

interface SaveDialogProps {
  title: string;
  description?: string;
  /** A file name. When its extension changes, the path in the field follows. */
  suggestedName: string;
  /** The extensions that a typed name may keep; any other name gets the suggested one's. Without them, a path is taken as typed. */
  extensions?: readonly string[];
  /** A full path to start from instead. */
  initialPath?: string;
  confirmLabel?: string;
  /** The other files that are written with the one at this path. */
  besides?: (path: string) => string[];
  /** Closing the dialog aborts `signal`. Once this resolves the dialog closes. */
  write: (target: { path: string; replace: boolean }, signal: AbortSignal) => Promise<unknown>;
  onClose: () => void;
  /** Extra fields, above the path. */
  children?: ReactNode;
}

export function SaveDialog(props: SaveDialogProps): ReactElement {
  const {
    title,
    description,
    suggestedName,
    extensions,
    initialPath,
    confirmLabel = "Save",
    besides,
    write,
    onClose,
    children,
  } = props;
  const [path, setPath] = useState(initialPath);
  const [name, setName] = useState(suggestedName);
  const [failure, setFailure] = useState<string>();
  const [existing, setExisting] = useState<string>();
  const [writing, setWriting] = useState(false);
  const abort = useRef<AbortController>(null);
  const fieldId = useId();
  const field = useRef<HTMLInputElement>(null);
  const isTyped = useRef(false);

  if (name !== suggestedName) {
    setName(suggestedName);
    if (path && extensions) setPath(withOtherEnding(path, suggestedName, extensions));
  }
  // A file that is already in use keeps its name.
  const ended =
    path && extensions && path !== initialPath ? withEnding(path, suggestedName, extensions) : path;
  const others = (ended && besides?.(ended)) || [];

  useEffect(() => {
    call("path.suggest", { name: suggestedName }).then(
      (suggested) => setPath((typed) => typed ?? suggested),
      (error: unknown) => setFailure(toErrorData(error).message),
    );
  }, [suggestedName]);
  // The suggestion may come as the user starts to type, and is then typed over, not added to.
  const hasPath = path !== undefined;
  useLayoutEffect(() => {
    if (!isTyped.current) field.current?.setSelectionRange(0, field.current.value.length);
  }, [hasPath]);
  useEffect(() => () => abort.current?.abort(), []);

  async function save(target: string, replace: boolean): Promise<void> {
    abort.current = new AbortController();
    setExisting(undefined);
    setFailure(undefined);
    setWriting(true);
    try {
      await write({ path: target, replace }, abort.current.signal);
      onClose();
    } catch (error) {
      const { code, message } = toErrorData(error);
      if (code === "file-exists" && !replace) setExisting(target);
      else setFailure(message);
    } finally {
      setWriting(false);
    }
  }

  function browse(): void {
    call("dialog.save", { suggested: ended ?? suggestedName }).then(
      (chosen) => setPath((typed) => chosen ?? typed),
      (error: unknown) => setFailure(toErrorData(error).message),
    );
  }

  const confirm = {
    label: writing ? "Writing…" : confirmLabel,
    disabled: writing || !path?.trim(),
    onConfirm: () => void save(ended ?? "", false),
  };
  return (
    <Dialog title={title} description={description} confirm={confirm} onClose={onClose}>
      {children}
      <div className="field">
        <label className="section-title" htmlFor={fieldId}>
          Path
        </label>
        <div className="field-row">
          <input
            ref={field}
            id={fieldId}
            className="input"
            data-autofocus
            spellCheck={false}
            aria-invalid={failure !== undefined}
            value={path ?? ""}
            onChange={(event) => {
              isTyped.current = true;
              setPath(event.target.value);
            }}
          />
          <Button onClick={browse}>Browse…</Button>
        </div>
        {ended && ended !== path?.trim() && (
          <p className="form-hint">The file will be named {ended.split(/[\\/]/).at(-1)}</p>
        )}
        {others.length > 0 && (
          <p className="form-hint dialog-path">
            Beside it: {others.map((other) => other.split(/[\\/]/).at(-1)).join(" and ")}
          </p>
        )}
        {failure && <FieldProblem>{failure}</FieldProblem>}
      </div>
      {existing !== undefined && (
        <Dialog
          title={others.length > 0 ? "Replace these files?" : "Replace this file?"}
          description={`A file of ${others.length > 0 ? "one or more of these names" : "this name"} exists. It is kept until the new one is fully written.`}
          confirm={{ label: "Replace", onConfirm: () => void save(existing, true) }}
          onClose={() => setExisting(undefined)}
        >
          {[existing, ...others].map((each) => (
            <code key={each} className="dialog-path">
              {each}
            </code>
          ))}
        </Dialog>
      )}
    </Dialog>
  );
}
