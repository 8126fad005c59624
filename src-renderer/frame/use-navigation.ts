import { useState } from "react";
import { useCommands } from "../state/use-commands.ts";
import { COLUMNS_PAGE, OVERVIEW_PAGE, PAGES, REPORT_PAGES, type Page } from "./pages.ts";

export interface Navigation {
  page: Page;
  /** Where the user last read the report. */
  reportPage: Page;
  /** The column that a search went to, until the next move. `visit` differs for each search. */
  wanted: { column: string; visit: string } | undefined;
  goTo: (page: Page) => void;
  goToColumn: (column: string) => void;
}

export function useNavigation(first: Page): Navigation {
  const [page, setPage] = useState(first);
  const [reportPage, setReportPage] = useState(OVERVIEW_PAGE);
  const [wanted, setWanted] = useState<Navigation["wanted"]>();

  function goToColumn(column: string): void {
    goTo(COLUMNS_PAGE);
    setWanted({ column, visit: crypto.randomUUID() });
  }

  function goTo(next: Page): void {
    if (next !== page) setWanted(undefined);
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
  return { page, reportPage, wanted, goTo, goToColumn };
}
