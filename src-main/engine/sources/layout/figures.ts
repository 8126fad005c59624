export const FIGURE = /^\D{0,4}\d[\d.,'\s]*\D{0,4}$/;
export const DECIMAL_MARKS = [".", ","];

/** A total is right to as many decimals as it shows. */
export function amountOf(
  cell: string | null | undefined,
  decimalMark: string,
): { value: number; tolerance: number } | null {
  if (!cell || !FIGURE.test(cell)) return null;
  const digits = cell.replace(new RegExp(`[^0-9${decimalMark}-]`, "g"), "").replace(",", ".");
  const value = Number(digits) * (cell.startsWith("(") ? -1 : 1);
  return Number.isFinite(value)
    ? { value, tolerance: 0.5 * 10 ** -(digits.split(".")[1]?.length ?? 0) }
    : null;
}

export function amountSql(text: string, decimalMark: string): string {
  return `TRY_CAST(replace(regexp_replace(${text}, '[^0-9${decimalMark}-]', '', 'g'), ',', '.') AS DOUBLE) * if(${text} LIKE '(%)', -1, 1)`;
}
