import type { KeyboardEvent, PointerEvent, ReactElement } from "react";

const SMALLEST = 20;
const LARGEST = 80;
const STEPS: Record<string, number> = { ArrowUp: 5, ArrowDown: -5, Home: -100, End: 100 };

interface DrawerHandleProps {
  /** The drawer's height, as a percentage of the window's. */
  size: number;
  onResize: (size: number) => void;
}

export function DrawerHandle({ size, onResize }: DrawerHandleProps): ReactElement {
  const resize = (next: number): void => onResize(Math.max(SMALLEST, Math.min(next, LARGEST)));

  function onPointerMove({ currentTarget, pointerId, clientY }: PointerEvent<HTMLElement>): void {
    const drawer = currentTarget.parentElement;
    if (!drawer || !currentTarget.hasPointerCapture(pointerId)) return;
    resize((100 * (drawer.getBoundingClientRect().bottom - clientY)) / window.innerHeight);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    resize(size + step);
  }

  return (
    <div
      className="drawer-handle"
      role="separator"
      tabIndex={0}
      aria-label="Height of the rows"
      aria-orientation="horizontal"
      aria-valuemin={SMALLEST}
      aria-valuemax={LARGEST}
      aria-valuenow={Math.round(size)}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onKeyDown={onKeyDown}
    />
  );
}
