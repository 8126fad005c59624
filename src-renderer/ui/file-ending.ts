/** The extension that a suggested name ends in, with the `.assay` of one of Assay's own files. */
function endingOf(name: string): string {
  return /(\.assay)?\.\w+$/.exec(name)?.[0] ?? "";
}

function knownExtension(path: string, known: readonly string[]): string | undefined {
  return known.find((extension) => path.toLowerCase().endsWith(`.${extension}`));
}

/** A typed path, ended as the suggested name is unless it has a `known` extension. Any other dot is part of the name. */
export function withEnding(typed: string, suggested: string, known: readonly string[]): string {
  const path = typed.trim();
  const namesFolder = /(^~|(^|[\\/])\.{0,2})$/.test(path);
  if (namesFolder || knownExtension(path, known)) return path;
  const ending = endingOf(suggested);
  return path.replace(ending.startsWith(".assay.") ? /(\.assay)?\.?$/ : /\.?$/, ending);
}

/** The same path for another format. */
export function withOtherEnding(typed: string, suggested: string, known: readonly string[]): string {
  const path = typed.trim();
  const extension = knownExtension(path, known);
  return withEnding(extension ? path.slice(0, -extension.length - 1) : path, suggested, known);
}
