import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { runOrExit } from "./project.ts";

const DEBIAN_PACKAGES = ["xvfb", "xauth", "libgtk-3-0", "libnss3", "libasound2", "libgbm1", "libxss1"];

export interface Display {
  /** What to add to the environment of a program that opens a window. */
  env: Record<string, string>;
  stop(): void;
}

function lacksDisplay(): boolean {
  return process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;
}

/** Makes sure that Electron can open a window on Linux: installs what is missing as root, or says how to. */
export function provideSystemPackages(electron: string): void {
  if (process.platform !== "linux") return;
  const libraries = spawnSync("ldd", [electron], { encoding: "utf8" });
  const lacksLibraries = !libraries.error && libraries.stdout.includes("not found");
  const lacksXvfb = lacksDisplay() && spawnSync("Xvfb", ["-help"]).error !== undefined;
  if (!lacksLibraries && !lacksXvfb) return;
  if (process.getuid?.() !== 0) {
    console.error("Electron needs system packages. On Debian or Ubuntu, run this and try again:");
    console.error(`  sudo apt-get install -y ${debianPackages().join(" ")}`);
    process.exit(1);
  }
  process.env.DEBIAN_FRONTEND = "noninteractive";
  runOrExit("apt-get", ["update", "-qq"]);
  runOrExit("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...debianPackages()]);
}

/** Newer releases renamed some libraries with the ending "t64". */
function debianPackages(): string[] {
  return DEBIAN_PACKAGES.map((name) =>
    spawnSync("apt-cache", ["show", `${name}t64`]).status === 0 ? `${name}t64` : name,
  );
}

/** The machine's display or, on a Linux with none, a private Xvfb. */
export async function openDisplay(): Promise<Display> {
  if (!lacksDisplay()) return { env: {}, stop: () => undefined };
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const stop = (): void => {
    process.off("exit", stop);
    server.kill();
  };
  process.once("exit", stop);
  await once(server, "spawn");
  for await (const number of server.stdout.iterator({ destroyOnReturn: false })) {
    return { env: { DISPLAY: `:${String(number).trim()}` }, stop };
  }
  throw new Error("Xvfb did not start.");
}
