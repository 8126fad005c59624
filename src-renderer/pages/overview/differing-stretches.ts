import type { Stretch } from "../../ui/cell-value.tsx";

const graphemes = new Intl.Segmenter("en");
const MOST_COMPARED = 600;

interface Letters {
  /** Outer white space, which takes no part in lining the spellings up. */
  outer: Stretch[];
  inner: (Stretch & { text: string })[];
}

function lettersOf(spelling: string): Letters {
  const text = spelling.slice(0, MOST_COMPARED);
  const start = text.length - text.trimStart().length;
  const end = Math.max(start, text.trimEnd().length);
  return {
    outer: [
      { start: 0, end: start },
      { start: end, end: text.length },
    ],
    inner: [...graphemes.segment(text.slice(start, end))].map(({ segment, index }) => ({
      text: segment,
      start: start + index,
      end: start + index + segment.length,
    })),
  };
}

/**
 * For each spelling of one value, where it differs from the others. They are equal but for outer space,
 * case and Unicode form, so their letters line up one to one.
 */
export function differingStretches(spellings: readonly string[]): Stretch[][] {
  const all = spellings.map(lettersOf);
  return all.map((own, position) => {
    // The first is held against the second and the rest against the first, so a third in capitals marks only itself.
    const other = all[position === 0 ? 1 : 0] ?? own;
    const differing = own.inner.filter((letter, index) => letter.text !== other.inner[index]?.text);
    const stretches = [...own.outer, ...differing].filter(({ start, end }) => end > start);
    return joined(stretches.sort((a, b) => a.start - b.start));
  });
}

function joined(stretches: readonly Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { start, end } of stretches) {
    const last = result.at(-1);
    if (last?.end === start) last.end = end;
    else result.push({ start, end });
  }
  return result;
}
