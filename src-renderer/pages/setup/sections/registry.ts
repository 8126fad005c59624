import type { Section } from "../line/section.ts";
import { IntentLines } from "./intent-lines.tsx";
import { ReadingLines } from "./reading-lines.tsx";
import { SampleLines } from "./sample-lines.tsx";
import { ScopeLines } from "./scope-lines.tsx";
import { TimeLines } from "./time/time-lines.tsx";
import { TypeLines } from "./type-lines.tsx";

/** In the order of the page. */
export const SECTIONS: Section[] = [
  { title: "Sample", Lines: SampleLines },
  { title: "What to check", Lines: ScopeLines },
  { title: "Segments and time", Lines: TimeLines },
  { title: "How it was read", Lines: ReadingLines },
  { title: "Column intent", Lines: IntentLines },
  { title: "Column types", Lines: TypeLines },
];
