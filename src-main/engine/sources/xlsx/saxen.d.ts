/** The part of saxen that Assay uses; the package ships no types. */
declare module "saxen" {
  export class Parser {
    on(event: "openTag", handle: (name: string, attributes: () => Record<string, string>) => void): this;
    on(event: "closeTag", handle: (name: string) => void): this;
    on(event: "text" | "cdata", handle: (text: string) => void): this;
    ns(prefixes: Record<string, string>): this;
    write(xml: string): this;
    end(): void;
  }
}
