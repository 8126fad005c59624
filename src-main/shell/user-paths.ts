import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, normalize } from "node:path";
import { app } from "electron";
import { AssayError } from "../../src-shared/assay-error.ts";

const HOME = /^~([\\/]|$)/;

/** The locations that the user chose, which are all that the window may read, and where the user saves. */
export class UserPaths {
  private readonly chosen = new Set<string>();
  /** The full path behind each that was typed for a setup. */
  private readonly savedSetups = new Map<string, string>();
  private lastSavedTo: string | undefined;

  /** Call only for what came from a dialog, a drop, the recents, the examples or the system. */
  choose(locations: string[]): string[] {
    for (const location of locations) this.chosen.add(location);
    return locations;
  }

  requireChosen(locations: readonly string[]): void {
    const other = locations.find((location) => !this.chosen.has(location));
    if (other === undefined) return;
    throw new AssayError(
      "bad-request",
      `Assay opens only what you choose. Use File > Open to choose ${other}.`,
    );
  }

  rememberSetup(typed: string, path: string): void {
    this.savedSetups.set(typed, path);
  }

  /** The full path of a setup file that the user chose, or saved under this typed name. */
  requireSetup(path: string): string {
    const saved = this.savedSetups.get(path);
    if (saved === undefined) this.requireChosen([path]);
    return saved ?? path;
  }

  suggest(name: string): string {
    return join(this.saveFolder(), basename(name));
  }

  /** A typed path in full: `~` is the home folder, and a relative path starts where the user last saved. */
  resolveTyped(typed: string): string {
    const path = typed.trim();
    if (path === "") throw new AssayError("write-failed", "Type a name for the file.");
    if (HOME.test(path)) return join(homedir(), path.slice(1));
    return isAbsolute(path) ? normalize(path) : join(this.saveFolder(), path);
  }

  /** Runs `write` on the full form of a typed path, and remembers its folder once that has worked. */
  async saveTo<T>(typed: string, write: (path: string) => Promise<T>): Promise<T> {
    const path = this.resolveTyped(typed);
    const result = await write(path);
    // A relative path leaves the folder alone, so that typing it again names the same file.
    if (isAbsolute(typed) || HOME.test(typed)) this.lastSavedTo = dirname(path);
    return result;
  }

  private saveFolder(): string {
    return this.lastSavedTo ?? app.getPath("documents");
  }
}
