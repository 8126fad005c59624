import { createContext, use } from "react";

export type ShowNotice = (message: string) => void;

export const NoticeContext = createContext<ShowNotice | null>(null);

/** Gives the function that shows a message for a few seconds. */
export function useNotice(): ShowNotice {
  const show = use(NoticeContext);
  if (!show) throw new Error("Notices need a NoticeProvider above them.");
  return show;
}
