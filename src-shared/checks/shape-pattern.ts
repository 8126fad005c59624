/** Shapes, with letter runs as A and digit runs as 9, as a pattern for a whole value that has any of them. */
export function shapePattern(...shapes: string[]): string {
  const runs: Record<string, string> = { A: String.raw`[\pL\pM]+`, 9: "[0-9]+" };
  return shapes
    .map((shape) => `^${shape.replace(/[A9\\^$.*+?()[\]{}|]/g, (mark) => runs[mark] ?? `\\${mark}`)}$`)
    .join("|");
}
