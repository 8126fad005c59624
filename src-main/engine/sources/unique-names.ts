const RESERVED = ["#row", "#file"];

export interface UniqueNames {
  names: string[];
  /** Groups of columns, by their new names, that were written with one name but for case. */
  repeatedNames: string[][];
}

/**
 * Column names that differ in any letter case. The first use of a name keeps it, a later one gets `_2`, `_3`
 * and so on, and a blank one is named by its position. No made name takes one that the file wrote.
 */
export function uniqueNames(written: string[]): UniqueNames {
  // A NUL would end a statement early on its way into DuckDB.
  const wanted = written.map((name) => name.replaceAll("\0", "\uFFFD"));
  const taken = new Set([...RESERVED, ...wanted.map((name) => name.toLowerCase())]);
  const nextSuffix = new Map<string, number>();
  const groups = new Map<string, string[]>();

  function freeName(base: string): string {
    let suffix = nextSuffix.get(base.toLowerCase()) ?? 2;
    let name = base;
    while (taken.has(name.toLowerCase())) name = `${base}_${suffix++}`;
    nextSuffix.set(base.toLowerCase(), suffix);
    taken.add(name.toLowerCase());
    return name;
  }

  const names = wanted.map((name, index) => {
    if (name.trim() === "") return freeName(`column_${index + 1}`);
    const key = name.toLowerCase();
    const group = groups.get(key) ?? [];
    const unique = group.length > 0 || RESERVED.includes(key) ? freeName(name) : name;
    group.push(unique);
    groups.set(key, group);
    return unique;
  });
  return { names, repeatedNames: [...groups.values()].filter((group) => group.length > 1) };
}
