import { flushSync } from "react-dom";
import type { CommandStack } from "../state/command-stack.ts";

export const SETTING_SELECTOR = ".setting-value";

/** Goes to Setup, with the focus on the line of this name. */
export function openSetting(stack: CommandStack, label: string): void {
  flushSync(() => stack.run("setup"));
  const line = [...document.querySelectorAll(".setting")].find(
    (setting) => setting.querySelector(".setting-label")?.getAttribute("title") === label,
  );
  line?.closest("details")?.setAttribute("open", "");
  line?.querySelector<HTMLElement>(SETTING_SELECTOR)?.focus({ preventScroll: true });
  line?.scrollIntoView({ block: "center" });
}
