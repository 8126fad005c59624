import { uncomparedText } from "../../../src-shared/wording/filters.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import type { Aside } from "../measure/set-aside-rows.ts";
import type { AsideKind } from "../sources/layout/set-aside.ts";
import { limitsOfKind } from "../sources/source.ts";
import { comparedByFilters } from "../table/scope.ts";
import type { Draft, Judge, Judgement } from "./judge.ts";
import { countedDoing } from "./sentences.ts";

const LAID_OUT: string[] = ["delimited", "xlsx"];

const TAKEN_FOR: Record<AsideKind, string> = {
  "under-header": "Units, labels or dashes under the header",
  header: "The header again",
  total: "A total",
  note: "A note, a count or a balance below the table",
  table: "A second table",
  footer: "Left out by skipFooter",
};

export const unreadFiles: Judge = {
  kind: "unread-files",
  needs: "structure",
  judge({ structure, source, setup: { scope } }): Judgement {
    const unread = limitsOfKind(structure, "unread-file").map(({ subject }) => subject);
    // Whoever chose some of the files has no claim on the others.
    const missed = scope?.files ? unread.filter((name) => scope.files?.includes(name)) : unread;
    if (missed.length === 0) return source.files.length > 1 ? [] : null;
    return [
      {
        ...{ kind: "unread-files", sole: true, columns: [], rows: 0, evidence: {} },
        summary: `${countedDoing(missed.length, "file", "was", "were")} not read, so no figure here includes ${missed.length === 1 ? "its" : "their"} rows.`,
        advice:
          "The lines under the verdict name each file and say why. Write it again, or move it out of the folder.",
        selection: { type: "none" },
      },
    ];
  },
};

export const unclearLayout: Judge = {
  kind: "unclear-layout",
  needs: "structure",
  judge({ structure, source }): Judgement {
    const doubts = limitsOfKind(structure, "unclear-layout");
    if (doubts.length === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{ kind: "unclear-layout", sole: true, columns: [], rows: 0, evidence: {} },
        summary: doubts.map(({ subject, reason }) => `${subject}: ${reason}.`).join(" "),
        advice: "Look at those rows. Once the setup says how to read them, this note goes.",
        selection: { type: "none" },
      },
    ];
  },
};

export const totalsRow: Judge = {
  kind: "totals-row",
  needs: "values",
  judge({ measures: { aside }, source }): Judgement {
    const { total } = aside;
    if (total === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{
          kind: "totals-row",
          sole: true,
          columns: [],
          rows: total,
          evidence: linesOf(aside, "totals-row", total),
        },
        summary:
          total === 1
            ? "The last row totals the others. It was set aside, and no figure here includes it."
            : `${counted(total, "row")} total other rows. They were set aside, and no figure here includes them.`,
        advice:
          "Another tool will take it for data and double every sum. Remove it before the file is loaded.",
        selection: { type: "totals-row" },
      },
    ];
  },
};

export const wrongTotal: Judge = {
  kind: "wrong-total",
  needs: "values",
  judge({ measures: { aside }, source, structure }): Judgement {
    const rows = aside.wrongTotals.length;
    const sums = limitsOfKind(structure, "wrong-sum");
    if (rows === 0 && sums.length > 0 && aside.total > 0) {
      return [
        {
          ...{ kind: "wrong-total", sole: true, columns: [], rows: aside.total, evidence: {} },
          summary: sums.map(({ subject, reason }) => `${subject} is ${reason}.`).join(" "),
          advice:
            "Another column does add up, so a value or the total may have been changed since it was taken.",
          selection: { type: "totals-row" },
        },
      ];
    }
    if (rows === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{ kind: "wrong-total", sole: true, columns: [], rows, evidence: {} },
        summary: `${rows === 1 ? "The last row is labelled as a total, but does" : `The last rows of ${counted(rows, "file")} are labelled as totals, but do`} not add up. Every figure here includes ${rows === 1 ? "it" : "them"} as data.`,
        advice:
          "Rows may be lost, or the total may be out of date. To leave it out, count its line in skipFooter. If it is data, set skipFooter to 0.",
        selection: {
          type: "any",
          of: aside.wrongTotals.map((row) => ({ type: "row-numbers", from: row, to: row })),
        },
      },
    ];
  },
};

export const setAsideLines: Judge = {
  kind: "set-aside-lines",
  needs: "values",
  judge({ measures: { aside }, source }): Judgement {
    const { other } = aside;
    if (other === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{
          kind: "set-aside-lines",
          sole: true,
          columns: [],
          rows: other,
          evidence: linesOf(aside, "set-aside", other),
        },
        summary: `${countedDoing(other, "row", "was", "were")} taken for units, labels, a repeated header, notes or another table. No figure here includes ${other === 1 ? "it" : "them"}.`,
        advice: "Look at what was set aside. To read it as data, set headerLines to 1 and skipFooter to 0.",
        selection: { type: "set-aside" },
      },
    ];
  },
};

export const uncomparedRows: Judge = {
  kind: "uncompared-rows",
  needs: "values",
  judge({ measures: { uncompared }, setup }): Judgement {
    if (uncompared === null) return comparedByFilters(setup).length > 0 ? [] : null;
    const { rows, columns } = uncompared;
    return [
      {
        ...{ kind: "uncompared-rows", sole: true, columns, rows, evidence: {} },
        summary: `${uncomparedText(rows, columns)} No figure here includes ${rows === 1 ? "it" : "them"}.`,
        advice:
          "Mend those values, or read them as missing, so that the filter can tell whether their rows belong.",
        selection: { type: "uncompared", columns },
      },
    ];
  },
};

function linesOf({ first }: Aside, type: "totals-row" | "set-aside", count: number): Draft["evidence"] {
  const items = first
    .filter(({ kind }) => (kind === "total") === (type === "totals-row"))
    .map(({ number, kind, text }) => ({
      label: TAKEN_FOR[kind],
      value: text,
      rows: 1,
      selection: { type, row: number },
    }));
  return { items, more: count - items.length };
}
