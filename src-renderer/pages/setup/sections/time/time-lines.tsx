import type { ReactElement } from "react";
import type { SectionProps } from "../../line/section.ts";
import { CompareLine } from "./compare-line.tsx";
import { ExpectedLines } from "./expected-lines.tsx";
import { GrainLines } from "./grain-lines.tsx";
import { IntervalLines } from "./interval-lines.tsx";
import { RoleLines } from "./role-lines.tsx";
import { TextAsTimeLines } from "./text-as-time-lines.tsx";
import { ZoneLine } from "./zone-line.tsx";

/** A line that depends on another shows once that one is set, or when a setup file gave it a value. */
export function TimeLines(props: SectionProps): ReactElement {
  return (
    <>
      <GrainLines {...props} />
      <CompareLine {...props} />
      <ExpectedLines {...props} />
      <TextAsTimeLines {...props} />
      <RoleLines {...props} />
      <IntervalLines {...props} />
      <ZoneLine {...props} />
    </>
  );
}
