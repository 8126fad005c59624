import { visibleParts, visibleText } from "../../wording/values.ts";
import { styleOf, textOf, type Line, type Span } from "../document.ts";

function entities(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text that stays text, between tags or in a quoted attribute. */
export function escaped(text: string): string {
  return entities(visibleText(text));
}

export function spanHtml(span: Span): string {
  const style = styleOf(span);
  const html = visibleParts(textOf(span))
    .map(({ text, isSign }) => (isSign ? `<span class="sign">${text}</span>` : entities(text)))
    .join("");
  if (style === undefined || html === "") return html;
  // Right-to-left text in a cell must not reorder the words around it.
  return style === "value" ? `<bdi class="value">${html}</bdi>` : `<span class="${style}">${html}</span>`;
}

export function lineHtml(line: Line): string {
  return line.map(spanHtml).join(" ");
}
