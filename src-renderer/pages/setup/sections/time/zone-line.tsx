import type { ReactElement } from "react";
import { usesTime } from "../../../../../src-shared/segments/time-setup.ts";
import { problemsAt } from "../../../../parts/problems-at.ts";
import { useTextPrompt } from "../../../../ui/use-text-prompt.tsx";
import { choicesOf } from "../../line/choices.ts";
import type { SectionProps } from "../../line/section.ts";
import { SettingLine } from "../../line/setting-line.tsx";

export function ZoneLine({ analysis, problems }: SectionProps): ReactElement | null {
  const { setup, change } = analysis;
  const [ask, prompt] = useTextPrompt();
  if (!usesTime(setup)) return null;
  const zone = setup.timeZone ?? "UTC";
  const ownZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const set = (name: string): void => change({ timeZone: name === "UTC" || name === "" ? undefined : name });

  function askZone(): void {
    ask({
      title: "Time zone",
      description: "A name such as Europe/Berlin. It reads times that have no zone, and cuts the windows.",
      initial: zone,
      apply: (text) => set(text.trim()),
    });
  }

  return (
    <>
      <SettingLine
        label="Time zone"
        value={zone}

        choices={choicesOf([...new Set(["UTC", ownZone, zone])], zone, String, set)}
        editor={{ label: "Another zone…", open: askZone }}
        problems={problemsAt(problems, "timeZone")}
        onReset={setup.timeZone === undefined ? undefined : () => set("UTC")}
      />
      {prompt}
    </>
  );
}
