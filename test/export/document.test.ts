import stringWidth from "string-width";
import { expect, test } from "vitest";
import { toText } from "../../src-main/cli/terminal/text-document.ts";
import {
  list,
  paragraph,
  styled,
  table,
  type Block,
  type Document,
} from "../../src-shared/export/document.ts";
import { renderAs } from "../../src-shared/export/export-formats.ts";
import { toMarkdown } from "../../src-shared/export/markdown.ts";

function titled(...blocks: Block[]): Document {
  return { type: "section", heading: ["Title"], blocks };
}

test.each([
  ["<b>x</b> &amp;", String.raw`\<b\>x\</b\> \&amp;`],
  ["![a](https://example.com)", String.raw`!\[a\](https\://example.com)`],
  ["*a* _b_ snake_case `c`", "\\*a\\* \\_b\\_ snake_case \\`c\\`"],
  ["# one\ntwo", String.raw`\# one↵two`],
  ["1. first", String.raw`1\. first`],
  ["- item", String.raw`\- item`],
  ["1.5 at 10:30:00", "1.5 at 10:30:00"],
])("Markdown shows %j as text", (text, markdown) => {
  expect(toMarkdown(titled(paragraph(text)))).toBe(`# Title\n\n${markdown}\n`);
});

test("a value cannot leave its cell in a Markdown table", () => {
  const cells = table(["*a*", "a\\|b", "`"], [{ title: "Value", cell: (text) => styled("value", text) }]);
  expect(toMarkdown(titled(...cells))).toBe(
    "# Title\n\n| Value |\n| --- |\n| `*a*` |\n| a\\\\\\|b |\n| \\` |\n",
  );
});

test("JSON holds no character that a terminal acts on, and reads back the same", () => {
  const data = { value: "\u001b\u009b\u202e" };
  const json = renderAs("json", data, titled);
  expect(json).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(json)).toEqual(data);
});

test.each([40, 60, 80])("text fits %i cells, and cuts no figure", (width) => {
  const long = "東京都".repeat(30);
  const figures = [1, 2, 3, 4, 5, 6].map((digit) => String(digit).repeat(14));
  const fields = figures.map((figure) => ({ title: "N", figures: true, cell: () => figure }));
  const blocks = [
    paragraph(long),
    ...list([["word ".repeat(40)]]),
    ...table([long], [{ title: "Name", cell: String }, ...fields]),
  ];
  const text = toText(titled(...blocks), { width, colour: false });
  expect(text.split("\n").filter((line) => stringWidth(line) > width)).toEqual([]);
  for (const figure of figures) expect(text).toContain(figure);
});
