import { uncomparedText } from "../../../src-shared/wording/filters.ts";
import { counted } from "../../../src-shared/wording/numbers.ts";
import { limitsOfKind } from "../sources/source.ts";
import { comparedByFilters } from "../table/scope.ts";
import type { Judge, Judgement } from "./judge.ts";
import { countedDoing } from "./sentences.ts";

const LAID_OUT: string[] = ["delimited", "xlsx"];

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
    const [doubt] = limitsOfKind(structure, "unclear-layout");
    if (doubt === undefined) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{ kind: "unclear-layout", sole: true, columns: [], rows: 0, evidence: {} },
        summary: `${doubt.subject}: ${doubt.reason}.`,
        advice: "Look at the first rows. Once the setup says how to read them, this note goes.",
        selection: { type: "none" },
      },
    ];
  },
};

export const totalsRow: Judge = {
  kind: "totals-row",
  needs: "values",
  judge({
    measures: {
      aside: { total },
    },
    source,
  }): Judgement {
    if (total === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{ kind: "totals-row", sole: true, columns: [], rows: total, evidence: {} },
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

export const setAsideLines: Judge = {
  kind: "set-aside-lines",
  needs: "values",
  judge({
    measures: {
      aside: { other },
    },
    source,
  }): Judgement {
    if (other === 0) return LAID_OUT.includes(source.read.format) ? [] : null;
    return [
      {
        ...{ kind: "set-aside-lines", sole: true, columns: [], rows: other, evidence: {} },
        summary: `${countedDoing(other, "row", "was", "were")} taken for units, labels, notes or another table. No figure here includes ${other === 1 ? "it" : "them"}.`,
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
