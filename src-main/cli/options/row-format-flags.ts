import { Option } from "commander";
import { AssayError } from "../../../src-shared/assay-error.ts";
import { ROW_EXTENSIONS, rowFormatOf } from "../../../src-shared/export/row-format.ts";
import type { RowFormat } from "../../../src-shared/schema/rows.ts";

export interface RowFormatFlags {
  out?: string;
  format?: RowFormat;
}

export function rowFormatOption(): Option {
  return new Option("--format <format>", "for standard output; csv unless given").choices(
    Object.keys(ROW_EXTENSIONS),
  );
}

export function assertRowFormat({ out, format }: RowFormatFlags): void {
  if (out !== undefined && out !== "-") {
    const named = rowFormatOf(out);
    if (format === undefined || format === named) return;
    throw new AssayError("bad-request", `The name of --out sets the format. End it in .${format}.`);
  }
  if (process.stdout.isTTY && format !== undefined && format !== "csv" && format !== "jsonl") {
    throw new AssayError("bad-request", `A terminal cannot show ${format}. Add --out rows.${format}.`);
  }
}
