import { useState } from "react";
import { OVERVIEW_PAGE, PAGES, REPORT_PAGES, type Page } from "./pages.ts";
import { useCommands } from "./use-commands.ts";

export interface Navigation {
  page: Page;
  /** Where the user last read the report. */
  reportPage: Page;
  goTo: (page: Page) => void;
}

export function useNavigation(first: Page): Navigation {
  const [page, setPage] = useState(first);
  const [reportPage, setReportPage] = useState(OVERVIEW_PAGE);

  function goTo(next: Page): void {
    setPage(next);
    if (next.shows === "report") setReportPage(next);
  }

  function toNeighbour(step: number): (() => void) | undefined {
    const neighbour = REPORT_PAGES.includes(page) && REPORT_PAGES[REPORT_PAGES.indexOf(page) + step];
    return neighbour ? () => goTo(neighbour) : undefined;
  }

  useCommands({
    ...Object.fromEntries(PAGES.map((target) => [target.id, () => goTo(target)])),
    previousPage: toNeighbour(-1),
    nextPage: toNeighbour(1),
  });
  return { page, reportPage, goTo };
}
