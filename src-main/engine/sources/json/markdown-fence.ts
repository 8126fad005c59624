/** No line of valid JSON looks like this. */
const FENCE_LINE = /(?<=^|\n)[ \t]*(?:`{3,}|~{3,})[\w \t-]*(?=\r?\n|\r?$)/g;
const LONGEST_FENCE = 200;

export const FENCE_NOTE = "The lines of a Markdown fence around the JSON were passed over.";

export function startsWithFence(head: string): boolean {
  return head.search(FENCE_LINE) === 0;
}

/** Empties the lines of a fence, so that every other line keeps its number. */
export function withoutFence(text: string): string {
  return text.replace(FENCE_LINE, "");
}

export async function* piecesWithoutFence(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let held = "";
  let isMidLine = false;
  for await (const piece of pieces) {
    let text = held + piece;
    if (isMidLine) {
      const end = text.indexOf("\n");
      yield end < 0 ? text : text.slice(0, end);
      if (end < 0) continue;
      text = text.slice(end);
    }
    // A short last line may be the start of a fence, and waits for the next piece.
    const start = text.lastIndexOf("\n") + 1;
    isMidLine = text.length - start > LONGEST_FENCE;
    held = isMidLine ? "" : text.slice(start);
    yield withoutFence(text.slice(0, start)) + (isMidLine ? text.slice(start) : "");
  }
  yield withoutFence(held);
}
