import type { Scalar, TypedColumn } from "../../schema/scalar.ts";
import { formatValue } from "../../wording/values.ts";
import { styled, type Span } from "../document.ts";

const MOST_CHARACTERS = 200;

/** A cell for a document, with words in place of one that would show as nothing. */
export function cellValue(value: Scalar, column: Pick<TypedColumn, "type" | "category">): Span {
  if (value === null || value === "") return styled("quiet", value === null ? "(missing)" : "(empty text)");
  const characters = Array.from(formatValue(value, column));
  return styled(
    "value",
    characters.slice(0, MOST_CHARACTERS).join("") + (characters.length > MOST_CHARACTERS ? "…" : ""),
  );
}
