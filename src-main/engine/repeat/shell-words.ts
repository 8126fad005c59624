/** A command line for PowerShell on Windows, and for a POSIX shell elsewhere. */
export function commandLine(words: readonly string[], platform: string): string {
  return words.map(platform === "win32" ? powerShellWord : posixWord).join(" ");
}

function posixWord(word: string): string {
  return /^[\w./-][\w./:,=-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** PowerShell also ends a quoted word at a curly quote, and reads a bare 007 or 1kb as a number. */
function powerShellWord(word: string): string {
  const isPlain = /^(--[a-z][a-z-]*|[a-z][\w.:\\/-]*|[1-9]\d*)$/i.test(word);
  return isPlain ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
