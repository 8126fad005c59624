import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { Settings } from "../../../src-shared/schema/settings.ts";
import { call } from "../call.ts";

/** Read afresh for each dialog, since another window may have changed them. */
export function useSettings(): UseQueryResult<Settings> {
  return useQuery({ queryKey: ["settings"], queryFn: () => call("settings.get", undefined), gcTime: 0 });
}
