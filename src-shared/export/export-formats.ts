import { describeFor, type Document } from "./document.ts";
import { toHtml } from "./html/html-page.ts";
import { toJson } from "./json.ts";
import { toMarkdown } from "./markdown.ts";

interface ExportFormat {
  extensions: string[];
  /** A result is the data itself, and a function that describes it for people. */
  render: (data: object, describe: () => Document) => string;
}

export const EXPORT_FORMATS = {
  json: { extensions: ["json"], render: (data) => toJson(data) },
  markdown: { extensions: ["md", "markdown"], render: (_data, describe) => toMarkdown(describe()) },
  html: { extensions: ["html", "htm"], render: (_data, describe) => toHtml(describe()) },
} satisfies Record<string, ExportFormat>;

export type ExportFormatId = keyof typeof EXPORT_FORMATS;

/** The format that a file's extension names. */
export function formatOfPath(path: string): ExportFormatId | undefined {
  const isNamed = (id: ExportFormatId): boolean =>
    EXPORT_FORMATS[id].extensions.some((extension) => path.toLowerCase().endsWith(`.${extension}`));
  return (Object.keys(EXPORT_FORMATS) as ExportFormatId[]).find(isNamed);
}

export function renderAs(format: ExportFormatId, data: object, describe: () => Document): string {
  const { render }: ExportFormat = EXPORT_FORMATS[format];
  return render(data, () => describeFor(data, describe));
}
