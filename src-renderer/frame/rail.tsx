import { FolderOpen } from "lucide-react";
import { Fragment, useLayoutEffect, type ReactElement } from "react";
import { commandOf } from "../../src-shared/commands.ts";
import { useCommandStack } from "../state/use-commands.ts";
import { KeyCap } from "../ui/key-cap.tsx";
import { Logo } from "../ui/logo.tsx";
import { OTHER_PAGE_LINK } from "../ui/use-first-focus.ts";
import { PAGES, REPORT_PAGES, type Page } from "./pages.ts";

export function Rail({ current, hasReport }: { current: Page; hasReport: boolean }): ReactElement {
  const stack = useCommandStack();
  // Focus that is left on a link from before would keep the new page from taking it.
  useLayoutEffect(() => {
    document.querySelector<HTMLElement>(`${OTHER_PAGE_LINK}:focus`)?.blur();
  }, [current]);

  const link = (page: Page): ReactElement => (
    <button
      key={page.id}
      type="button"
      className="rail-link"
      title={commandOf(page.id).label}
      aria-current={page === current ? "page" : undefined}
      data-empty={page.shows === "report" && !hasReport}
      onClick={() => stack.run(page.id)}
    >
      <page.icon size={15} />
      <span>{commandOf(page.id).label}</span>
      <KeyCap command={page.id} decorative />
    </button>
  );

  return (
    <nav className="rail" aria-label="Pages">
      <p className="rail-brand">
        <Logo size={20} />
        Assay
      </p>
      {PAGES.filter((page) => page.shows === "source" && !page.heading && !REPORT_PAGES.includes(page)).map(
        link,
      )}
      <p className="section-title">Report</p>
      {REPORT_PAGES.map(link)}
      {PAGES.map(
        (page) =>
          page.shows === "source" &&
          page.heading && (
            <Fragment key={page.id}>
              <p className="section-title">{page.heading}</p>
              {link(page)}
            </Fragment>
          ),
      )}
      <button type="button" className="rail-link rail-open" onClick={() => stack.run("open")}>
        <FolderOpen size={15} />
        <span>Open data…</span>
      </button>
    </nav>
  );
}
