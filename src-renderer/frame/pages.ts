import {
  ChartColumn,
  Columns3,
  Rows3,
  Timer,
  GitCompareArrows,
  ListChecks,
  ShieldCheck,
  SlidersHorizontal,
  Table2,
  Link2,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";
import type { CommandId } from "../../src-shared/commands.ts";
import { ChecksPage } from "../pages/checks/checks-page.tsx";
import { ColumnsPage } from "../pages/columns/columns-page.tsx";
import { DriftPage } from "../pages/drift/drift-page.tsx";
import { IntervalsPage } from "../pages/intervals/intervals-page.tsx";
import { LinkagePage } from "../pages/linkage/linkage-page.tsx";
import { OverviewPage } from "../pages/overview/overview-page.tsx";
import { RowsPage } from "../pages/rows/rows-page.tsx";
import { SegmentsPage } from "../pages/segments/segments-page.tsx";
import { SetupPage } from "../pages/setup/setup-page.tsx";
import { TrendsPage } from "../pages/trends/trends-page.tsx";
import type { ReportPageProps } from "../parts/page-props.ts";
import type { Analysis } from "../state/use-analysis.ts";

/** A page's id is the command that goes to it, which gives its name and its key. */
export type Page = {
  id: CommandId;
  icon: LucideIcon;
  /** It sends the user to Setup for its settings, so the next run comes back to it. */
  resumes?: boolean;
} & (
  | {
      shows: "source";
      /** Lists it below the report, under this heading. */
      heading?: string;
      View: (props: { analysis: Analysis }) => ReactElement;
    }
  | { shows: "report"; View: (props: ReportPageProps) => ReactElement }
);

export const SETUP_PAGE: Page = { id: "setup", icon: SlidersHorizontal, shows: "source", View: SetupPage };
export const OVERVIEW_PAGE: Page = { id: "overview", icon: ListChecks, shows: "report", View: OverviewPage };

export const COLUMNS_PAGE: Page = { id: "columns", icon: Columns3, shows: "report", View: ColumnsPage };
export const CHECKS_PAGE: Page = { id: "checks", icon: ShieldCheck, shows: "source", View: ChecksPage };

/** In the order of the rail. */
export const PAGES: Page[] = [
  SETUP_PAGE,
  { id: "rows", icon: Table2, shows: "source", View: RowsPage },
  OVERVIEW_PAGE,
  COLUMNS_PAGE,
  { id: "segments", icon: Rows3, shows: "report", resumes: true, View: SegmentsPage },
  { id: "trends", icon: ChartColumn, shows: "report", resumes: true, View: TrendsPage },
  { id: "intervals", icon: Timer, shows: "report", resumes: true, View: IntervalsPage },
  CHECKS_PAGE,
  { id: "drift", icon: GitCompareArrows, shows: "report", View: DriftPage },
  { id: "linkage", icon: Link2, shows: "source", heading: "Matching", View: LinkagePage },
];

/** Checks needs no report, but has its place among these. */
export const REPORT_PAGES = PAGES.filter((page) => page.shows === "report" || page === CHECKS_PAGE);
