import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useId, useRef, type ReactElement, type ReactNode } from "react";
import { useFirstFocus } from "../ui/use-first-focus.ts";
import "./layout/finding-list.css";

const LINE_HEIGHT = 48;

interface LineListProps<Line> {
  label: string;
  lines: readonly Line[];
  lineClass: string;
  selected: number;
  /** The list takes the focus when shown, and again when this changes. */
  occasion: unknown;
  isOff: (line: Line) => boolean;
  onSelect: (line: Line) => void;
  onOpen: (line: Line) => void;
  children: (line: Line) => ReactNode;
}

/** A long list of things that can be switched off, in the look of the findings. */
export function LineList<Line>(props: LineListProps<Line>): ReactElement {
  const { label, lines, lineClass, selected, occasion, isOff, onSelect, onOpen, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const inView = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    paddingStart: 8,
    paddingEnd: 8,
  });
  const height = inView.scrollRect?.height;
  useEffect(() => inView.scrollToIndex(selected), [inView, selected, height]);
  useFirstFocus(() => scroller.current?.focus(), occasion);

  return (
    <div
      ref={scroller}
      className="finding-list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={`${id}${selected}`}
      tabIndex={0}
    >
      <div style={{ height: inView.getTotalSize() }} role="none">
        {inView.getVirtualItems().map(({ index, start }) => {
          const line = lines[index];
          if (line === undefined) return null;
          return (
            <div
              key={index}
              id={`${id}${index}`}
              className={`finding-line ${lineClass}`}
              data-off={isOff(line)}
              style={{ top: start }}
              role="option"
              aria-selected={index === selected}
              aria-posinset={index + 1}
              aria-setsize={lines.length}
              onClick={() => onSelect(line)}
              onDoubleClick={() => onOpen(line)}
            >
              {children(line)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
