/** A shape, with letter runs as A and digit runs as 9, as a pattern for the whole value. */
export function shapePattern(shape: string): string {
  const runs: Record<string, string> = { A: String.raw`[\pL\pM]+`, 9: "[0-9]+" };
  return `^${shape.replace(/[A9\\^$.*+?()[\]{}|]/g, (mark) => runs[mark] ?? `\\${mark}`)}$`;
}
