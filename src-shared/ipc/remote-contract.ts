import { z } from "zod";

export const REMOTE_PARAMS = {
  /** Gives the locations to pass to `dataset.open`, for an address that the user typed. Never for a path. */
  "address.choose": z.object({ address: z.string() }),
} as const;

export interface RemoteResults {
  "address.choose": string[];
}
