import { numberStyle, PLAIN, type NumberStyle } from "./number-styles.ts";
import type { Attributes, XmlHandlers } from "./part-xml.ts";

const MOST_DIGITS = 100;
const MOST_PARENTS = 32;
const DATA_STYLE = /^number:\w+-style$/;

/** What an element of a data style is in an Excel pattern. */
const PATTERNS: Record<string, string | undefined> = {
  "number:year": "yyyy",
  "number:month": "mm",
  "number:day": "dd",
  "number:hours": "hh",
  "number:minutes": "mm",
  "number:seconds": "ss",
  "number:currency-symbol": '"$"',
  "number:scientific-number": "0E+0",
  "number:fraction": "?/?",
};

/** OpenDocument's styles. Its number formats are rewritten as Excel's patterns, so that one rule says what they mean. */
export class OdsStyles implements XmlHandlers {
  readonly hiddenSheets = new Set<string>();
  private readonly patterns = new Map<string, string>();
  private readonly cellStyles = new Map<string, Attributes>();
  private readonly known = new Map<string | undefined, NumberStyle>();
  private name = "";
  private parts: string[] = [];
  private firstSection: string | undefined;
  private isElapsed = false;
  /** The digits of the number that is open, among which texts may be set. */
  private digits: string[] = [];
  private decimals = "";
  private literal: { text: string; position: number } | undefined;

  /** What the numbers under a cell style are. */
  of(name: string | undefined): NumberStyle {
    let style = this.known.get(name);
    if (style) return style;
    let own = this.cellStyles.get(name ?? "Default");
    for (let step = 0; own && own["style:data-style-name"] === undefined && step < MOST_PARENTS; step++)
      own = this.cellStyles.get(own["style:parent-style-name"] ?? "");
    const pattern = this.patterns.get(own?.["style:data-style-name"] ?? "");
    style = pattern ? numberStyle(0, pattern) : PLAIN;
    this.known.set(name, style);
    return style;
  }

  open(name: string, attributes: () => Attributes): void {
    if (name === "style:style") {
      this.name = attributes()["style:name"] ?? "";
      if (attributes()["style:family"] === "table-cell") this.cellStyles.set(this.name, attributes());
    } else if (name === "style:table-properties") {
      if (attributes()["table:display"] === "false") this.hiddenSheets.add(this.name);
    } else if (DATA_STYLE.test(name)) {
      this.name = attributes()["style:name"] ?? "";
      this.parts = name === "number:percentage-style" ? ["%"] : [];
      this.firstSection = undefined;
      this.isElapsed = attributes()["number:truncate-on-overflow"] === "false";
    } else if (name === "style:map") {
      // The first of them is a pattern's first section.
      this.firstSection ??= this.patterns.get(attributes()["style:apply-style-name"] ?? "");
    } else if (name.startsWith("number:")) this.openPart(name, attributes());
  }

  private openPart(name: string, attributes: Attributes): void {
    const zeros = (key: string): string => "0".repeat(Math.min(Number(attributes[key]) || 0, MOST_DIGITS));
    const decimals = zeros("number:decimal-places").replace(/^0/, ".0");
    const part = PATTERNS[name];
    if (name === "number:number") {
      const grouping = attributes["number:grouping"] === "true" ? "#," : "";
      this.digits = Array.from(grouping + (zeros("number:min-integer-digits") || "#"));
      this.decimals = decimals;
    } else if (name === "number:text" || name === "number:embedded-text") {
      this.literal = { text: "", position: Number(attributes["number:position"]) };
    } else if (part !== undefined) {
      this.parts.push((this.isElapsed ? `[${part}]` : part) + decimals);
      this.isElapsed = false;
    }
  }

  text(text: string): void {
    if (this.literal) this.literal.text += text;
  }

  close(name: string): void {
    if (this.literal) {
      const quoted = `"${this.literal.text.replaceAll('"', "")}"`;
      if (name === "number:text") this.parts.push(quoted);
      else this.embed(quoted, this.literal.position);
      this.literal = undefined;
    } else if (name === "number:number") this.parts.push(this.digits.join("") + this.decimals);
    else if (DATA_STYLE.test(name))
      this.patterns.set(this.name, [this.firstSection ?? [], this.parts.join("")].flat().join(";"));
  }

  /** Sets a text before the last `position` digits. */
  private embed(text: string, position: number): void {
    while (this.digits.length <= Math.min(position, MOST_DIGITS)) this.digits.unshift("#");
    const at = Math.max(0, this.digits.length - position - 1);
    this.digits[at] = (this.digits[at] ?? "") + text;
  }
}
