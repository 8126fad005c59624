import type { ReactElement, ReactNode } from "react";
import { ShareBar } from "./share-bar.tsx";
import "./count-line.css";

interface CountLineProps {
  /** What was counted. */
  children: ReactNode;
  /** A second line, which says why. */
  note?: ReactNode;
  count: number;
  /** The count that would fill the bar. */
  whole: number;
  words: string;
  share: string;
  onOpen: () => void;
}

/** One line of a `count-lines` list: a thing, its bar and its count. It opens its rows, when it has any. */
export function CountLine({
  children,
  note,
  count,
  whole,
  words,
  share,
  onOpen,
}: CountLineProps): ReactElement {
  return (
    <li>
      <button type="button" className="count-line" disabled={count === 0} onClick={onOpen}>
        <span className="count-subject">{children}</span>
        <ShareBar part={count} whole={whole} />
        <span className="count-words">{words}</span>
        <span className="count-share">{share}</span>
        {note && <span className="count-note">{note}</span>}
      </button>
    </li>
  );
}
