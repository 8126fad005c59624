import { join, resolve } from "node:path";
import envPaths from "env-paths";

export interface AppFolders {
  /** Settings and recents. */
  config: string;
  /** History. */
  data: string;
  /** What can be made again, such as local copies. */
  cache: string;
}

/** The platform's folders for Assay, or those under ASSAY_HOME. They may not exist yet. */
export function appFolders(): AppFolders {
  const home = process.env.ASSAY_HOME;
  if (!home) return envPaths("assay", { suffix: "" });
  const root = resolve(home);
  return { config: join(root, "config"), data: join(root, "data"), cache: join(root, "cache") };
}
