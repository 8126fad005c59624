import type { Document } from "./document.ts";
import { toHtml } from "./html/html-page.ts";
import { toMarkdown } from "./markdown.ts";

interface ExportFormat {
  extensions: string[];
  /** A result is the data itself, and a function that describes it for people. */
  render: (data: object, describe: () => Document) => string;
}

/** What JSON leaves as it is, though a terminal would act on it. */
const UNSAFE_TO_PRINT = /[\u007f-\u009f\p{Bidi_Control}]/gu;

function toJson(data: object): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(data, null, 2).replace(UNSAFE_TO_PRINT, escape)}\n`;
}

export const EXPORT_FORMATS = {
  json: { extensions: ["json"], render: (data) => toJson(data) },
  markdown: { extensions: ["md", "markdown"], render: (_data, describe) => toMarkdown(describe()) },
  html: { extensions: ["html", "htm"], render: (_data, describe) => toHtml(describe()) },
} satisfies Record<string, ExportFormat>;

export type ExportFormatId = keyof typeof EXPORT_FORMATS;

export function renderAs(format: ExportFormatId, data: object, describe: () => Document): string {
  const { render }: ExportFormat = EXPORT_FORMATS[format];
  return render(data, describe);
}
