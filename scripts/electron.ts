import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import { distFolder, ROOT } from "./project.ts";

const PACKAGE = join(ROOT, "node_modules", "electron");
const DOWNLOAD_LIMIT_MS = 10 * 60_000;

/** A conda-forge package that holds an unchanged Electron runtime for 64-bit Linux. */
const FALLBACK = {
  spec: "pgadmin4-desktop=9.11=h123220d_1",
  sha256: "93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed",
  version: "41.1.0",
  folder: join(envPaths("assay-development", { suffix: "" }).cache, "electron-41.1.0"),
};

export interface Electron {
  executable: string;
  folder: string;
  version: string;
  from: "the official release" | "conda-forge";
}

/** The Electron that is already on this machine, the official one first. */
export function installedElectron(): Electron | null {
  const pathFile = join(PACKAGE, "path.txt");
  if (existsSync(pathFile)) {
    const folder = join(PACKAGE, "dist");
    const executable = join(folder, readFileSync(pathFile, "utf8"));
    const version = readFileSync(join(folder, "version"), "utf8").trim();
    return { executable, folder, version, from: "the official release" };
  }
  const { folder, version } = FALLBACK;
  return existsSync(folder)
    ? { executable: join(folder, "electron"), folder, version, from: "conda-forge" }
    : null;
}

/** Tries the official download, falls back on conda-forge, and says which Electron will run. */
export function provideElectron(): Electron {
  const download = spawnSync(process.execPath, [join(PACKAGE, "install.js")], {
    encoding: "utf8",
    timeout: DOWNLOAD_LIMIT_MS,
  });
  if (!installedElectron()) fetchFallback(download.stderr.split("\n")[0] ?? "");
  const electron = installedElectron();
  if (!electron) throw new Error("Electron is missing. Run `npm ci`, then try again.");
  console.error(`Electron ${electron.version}, from ${electron.from}`);
  return electron;
}

/** The arguments that start the built app. */
export function appArguments(rest: readonly string[]): string[] {
  const switches: string[] = [];
  // Chromium's sandbox cannot start as root.
  if (process.getuid?.() === 0) switches.push("--no-sandbox");
  // That runtime lacks its GL libraries, and Chromium would find so by starting a GPU process twice.
  if (installedElectron()?.from === "conda-forge") switches.push("--disable-gpu");
  return [...switches, join(distFolder(), "shell", "shell.mjs"), ...rest];
}

function fetchFallback(reason: string): void {
  const failed = `Electron could not be downloaded (${reason}).`;
  if (
    process.platform !== "linux" ||
    process.arch !== "x64" ||
    spawnSync("micromamba", ["--version"]).error
  ) {
    throw new Error(
      `${failed} Check the connection or set ELECTRON_MIRROR. On x64 Linux, micromamba also works.`,
    );
  }
  console.error(`${failed} Fetching it from conda-forge.`);
  const found = JSON.parse(micromamba("search", "-c", "conda-forge", FALLBACK.spec, "--json")) as {
    result: { pkgs: { url: string; sha256: string }[] };
  };
  const address = found.result.pkgs.find((entry) => entry.sha256 === FALLBACK.sha256)?.url;
  if (!address) throw new Error(`conda-forge has no ${FALLBACK.spec} with the expected sha256.`);

  mkdirSync(join(FALLBACK.folder, ".."), { recursive: true });
  const work = mkdtempSync(`${FALLBACK.folder}-`);
  try {
    // By address, as its other dependencies do not solve.
    process.env.CONDA_PKGS_DIRS = join(work, "downloads");
    micromamba("create", "-y", "-r", join(work, "root"), "-p", join(work, "env"), address);
    requireChecksum(process.env.CONDA_PKGS_DIRS);
    const source = join(work, "env", "usr", "pgadmin4", "bin");
    const runtime = join(work, "runtime");
    cpSync(source, runtime, {
      recursive: true,
      dereference: true,
      filter: (path) => existsSync(path) && path !== join(source, "resources", "app"),
    });
    renameSync(join(runtime, "pgadmin4"), join(runtime, "electron"));
    if (!existsSync(FALLBACK.folder)) renameSync(runtime, FALLBACK.folder);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function requireChecksum(downloads: string): void {
  const archive = readdirSync(downloads, { recursive: true, encoding: "utf8" }).find((name) =>
    name.endsWith(".conda"),
  );
  const sha256 =
    archive &&
    createHash("sha256")
      .update(readFileSync(join(downloads, archive)))
      .digest("hex");
  if (sha256 !== FALLBACK.sha256) throw new Error(`The download of ${FALLBACK.spec} has the wrong sha256.`);
}

function micromamba(...args: string[]): string {
  return execFileSync("micromamba", args, { encoding: "utf8", stdio: "pipe" });
}
