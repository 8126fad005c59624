import stringWidth from "string-width";

/** Text in which every character takes one cell, which is nearly all of a report. */
const NARROW = /^[ -~·–…]*$/;

export function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

/** Cuts text into pieces of at most `width` cells, between whole characters. */
export function pieces(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  const done: string[] = [];
  let piece = "";
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (piece !== "" && widthOf(piece + segment) > width) {
      done.push(piece);
      piece = "";
    }
    piece += segment;
  }
  return [...done, piece];
}

export function shortened(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${pieces(text, width - 1)[0] ?? ""}…`;
}
