/** As DuckDB names them: one array, a value a line, or values one after another in any layout. */
export type JsonLayout = "array" | "newline_delimited" | "unstructured";

const MARKS = /["\\[\]{},]/g;

/** The texts of a file's values, a batch at a time. Only their bounds are found here: DuckDB parses them. */
export async function* splitValues(
  pieces: AsyncIterable<string>,
  layout: JsonLayout,
): AsyncGenerator<string[]> {
  const batches = layout === "newline_delimited" ? byLines(pieces) : byBrackets(pieces, layout === "array");
  for await (const texts of batches) yield texts.flatMap((text) => text.trim() || []);
}

export async function* byLines(pieces: AsyncIterable<string>): AsyncGenerator<string[]> {
  let rest = "";
  for await (const piece of pieces) {
    const lines = (rest + piece).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
  }
  yield [rest];
}

async function* byBrackets(pieces: AsyncIterable<string>, inArray: boolean): AsyncGenerator<string[]> {
  let [rest, depth, inText, escapedAt, hasClosed] = ["", 0, false, -1, false];
  for await (const piece of pieces) {
    const values: string[] = [];
    let start = 0;
    const cut = (end: number, next: number): void => {
      values.push(rest + piece.slice(start, end));
      [rest, start] = ["", next];
    };
    for (const { 0: mark, index } of piece.matchAll(MARKS)) {
      if (hasClosed) throw new Error("Text follows the array.");
      if (index === escapedAt) continue;
      if (mark === "\\") escapedAt = index + 1;
      else if (mark === '"') inText = !inText;
      else if (inText) continue;
      else if (mark === ",") {
        if (inArray && depth === 1) cut(index, index + 1);
      } else if (mark === "[" || mark === "{") {
        if (++depth === 1 && inArray) cut(index, index + 1);
      } else if (--depth === 0) {
        cut(inArray ? index : index + 1, index + 1);
        hasClosed = inArray;
      }
    }
    rest += piece.slice(start);
    escapedAt -= piece.length;
    yield values;
  }
  if (depth !== 0 || rest.trim() !== "") throw new Error("The last value never closes.");
}
