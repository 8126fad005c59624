/** `wanted`, or with a number added if another check has that name. */
export function freeName(wanted: string, checks: readonly { name: string }[]): string {
  let name = wanted;
  for (let count = 2; checks.some((check) => check.name === name); count++) name = `${wanted}_${count}`;
  return name;
}

/** A name that is easy to type, such as `unit_price_range`. */
export function checkName(...words: string[]): string {
  return words
    .join("_")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}
