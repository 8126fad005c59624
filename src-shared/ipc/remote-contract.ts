import { z } from "zod";
import type { Settings } from "../schema/settings.ts";

export const REMOTE_PARAMS = {
  /** Gives the locations to pass to `dataset.open`, for an address that the user typed. Never for a path. */
  "address.choose": z.object({ address: z.string() }),
  "settings.get": z.undefined(),
  "settings.change": z.strictObject({ localCopyLimit: z.int().min(0) }),
} as const;

export interface RemoteResults {
  "address.choose": string[];
  "settings.get": Settings;
  "settings.change": null;
}
