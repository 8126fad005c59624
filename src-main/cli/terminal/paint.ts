import picocolors from "picocolors";
import type { Style } from "../../../src-shared/export/document.ts";

export type Paint = (text: string, style: Style | undefined) => string;

export function createPaint(colour: boolean): Paint {
  const { bold, cyan, dim, green, red, yellow } = picocolors.createColors(colour);
  const styles: Record<Style, (text: string) => string> = {
    value: String,
    code: cyan,
    strong: bold,
    quiet: dim,
    problem: (text) => bold(red(text)),
    note: (text) => bold(yellow(text)),
    good: (text) => bold(green(text)),
  };
  return (text, style) => (style === undefined ? text : styles[style](text));
}
