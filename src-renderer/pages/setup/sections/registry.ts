import { fullSample } from "../../../../src-shared/sampling.ts";
import { usesTime } from "../../../../src-shared/segments/time-setup.ts";
import type { Section } from "../line/section.ts";
import { IntentLines } from "./intent-lines.tsx";
import { ReadingLines } from "./reading-lines.tsx";
import { SampleLines } from "./sample-lines.tsx";
import { ScopeLines } from "./scope-lines.tsx";
import { TimeLines } from "./time/time-lines.tsx";
import { TypeLines } from "./type-lines.tsx";

/** In the order of the page, but that a folding section which is in use comes first. */
export const SECTIONS: Section[] = [
  { title: "How it was read", Lines: ReadingLines },
  { title: "What to check", Lines: IntentLines },
  { title: "Column types", Lines: TypeLines },
  {
    title: "Sample",
    Lines: SampleLines,
    fold: { isInUse: ({ sample }) => fullSample(sample).method !== "all", otherwise: "Every row" },
  },
  {
    title: "Rows and columns",
    Lines: ScopeLines,
    fold: {
      isInUse: ({ scope, filters, values }) => (scope ?? filters ?? values) !== undefined,
      otherwise: "All",
    },
  },
  {
    title: "Segments and time",
    Lines: TimeLines,
    fold: { isInUse: (setup) => usesTime(setup) || setup.windowBy !== undefined, otherwise: "None" },
  },
];
