import type { CommandHandlers } from "../state/use-commands.ts";

const SCREENFUL = 10;

/** The commands that move through a list of `count` lines from the one at `index`. */
export function listMoves(count: number, index: number, moveTo: (index: number) => void): CommandHandlers {
  if (count === 0) return {};
  const to = (next: number) => (): void => moveTo(Math.max(0, Math.min(next, count - 1)));
  return {
    moveUp: to(index - 1),
    moveDown: to(index + 1),
    pageUp: to(index - SCREENFUL),
    pageDown: to(index + SCREENFUL),
    moveFirst: to(0),
    moveLast: to(count - 1),
  };
}
