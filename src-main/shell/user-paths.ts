import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { app } from "electron";
import { AssayError } from "../../src-shared/assay-error.ts";

/** The locations that the user chose, which are all that the window may read, and where the user saves. */
export class UserPaths {
  private readonly chosen = new Set<string>();
  private lastSavedTo: string | undefined;

  /** Call only for what came from a dialog, a drop, the recents, the examples or the system. */
  choose(locations: string[]): string[] {
    for (const location of locations) this.chosen.add(location);
    return locations;
  }

  requireChosen(locations: readonly string[]): void {
    const other = locations.find((location) => !this.chosen.has(location));
    if (other === undefined) return;
    throw new AssayError("bad-request", `Assay opens only what you choose. Use File > Open to choose ${other}.`);
  }

  suggest(name: string): string {
    return join(this.saveFolder(), basename(name));
  }

  /** A typed path in full: `~` is the home folder, and a relative path starts where the user last saved. */
  resolveTyped(typed: string): string {
    const path = typed.trim();
    if (path === "") throw new AssayError("write-failed", "Type a name for the file.");
    return /^~([\\/]|$)/.test(path) ? join(homedir(), path.slice(1)) : resolve(this.saveFolder(), path);
  }

  /** Runs `write` on the full form of a typed path, and remembers its folder once that has worked. */
  async saveTo<T>(typed: string, write: (path: string) => Promise<T>): Promise<T> {
    const path = this.resolveTyped(typed);
    const result = await write(path);
    this.lastSavedTo = dirname(path);
    return result;
  }

  private saveFolder(): string {
    return this.lastSavedTo ?? app.getPath("documents");
  }
}
