import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReadOptions } from "../../src-shared/schema/read-options.ts";
import type { Preview, ReadPlan } from "../../src-shared/schema/read-plan.ts";
import type { KeptRows } from "../../src-shared/schema/rows.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { call } from "./call.ts";
import type { OpenDataset } from "./use-dataset.ts";

/** The key of every answer that a run or a release can change. */
export const ENGINE_STATE = ["engine-state"];

// A drill-down can keep rows too, and the engine sends no word of it.
const KEPT_ROWS_POLL_MS = 2000;

export function usePlan(setup: Setup, enabled: boolean = true): UseQueryResult<ReadPlan> {
  return useQuery({
    queryKey: [...ENGINE_STATE, "plan", setup],
    queryFn: ({ signal }) => call("dataset.plan", { setup }, { signal }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: true,
    gcTime: 0,
    enabled,
  });
}

export function useKeptRows(enabled: boolean): KeptRows | null {
  const kept = useQuery({
    queryKey: [...ENGINE_STATE, "kept"],
    queryFn: () => call("dataset.kept", undefined),
    refetchInterval: (query) => (query.state.error ? false : KEPT_ROWS_POLL_MS),
    enabled,
  });
  return kept.isSuccess ? kept.data : null;
}

export function usePreview(
  dataset: OpenDataset,
  read: ReadOptions | undefined,
  enabled: boolean,
): UseQueryResult<Preview> {
  return useQuery({
    queryKey: ["preview", dataset.id, read],
    queryFn: ({ signal }) => call("dataset.preview", { read }, { signal }),
    initialData: read ? undefined : dataset.preview,
    placeholderData: keepPreviousData,
    // The engine answers from memory while the files are unchanged, so asking again is how a change is noticed.
    refetchOnWindowFocus: true,
    enabled,
  });
}
