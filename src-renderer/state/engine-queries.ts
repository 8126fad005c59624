import { keepPreviousData, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Method } from "../../src-shared/ipc/contract.ts";
import type { ReadOptions } from "../../src-shared/schema/read-options.ts";
import type { Preview, ReadPlan } from "../../src-shared/schema/read-plan.ts";
import type { KeptRows } from "../../src-shared/schema/rows.ts";
import type { Settings } from "../../src-shared/schema/settings.ts";
import type { Setup } from "../../src-shared/schema/setup.ts";
import { call, onCallSettled } from "./call.ts";
import type { OpenDataset } from "./window-state.ts";

/** The key of every answer that a run or a release can change. */
export const ENGINE_STATE = ["engine-state"];

const KEPT = [...ENGINE_STATE, "kept"];

/** Whatever may read the source may also keep rows, or drop them to make room. */
function mayChangeKept(method: Method): boolean {
  return (
    /^(dataset|rows|checks|history|report|clean)\./.test(method) &&
    !["dataset.kept", "dataset.plan", "rows.page"].includes(method)
  );
}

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
  const queries = useQueryClient();
  useEffect(
    () =>
      onCallSettled((method) => {
        if (mayChangeKept(method)) void queries.invalidateQueries({ queryKey: KEPT });
      }),
    [queries],
  );
  useEffect(
    () =>
      window.assay.onEvent(({ type }) => {
        // Its rows went with it. Asking would start another engine.
        if (type === "engine-stopped") queries.setQueryData(KEPT, null);
      }),
    [queries],
  );
  const kept = useQuery({
    queryKey: KEPT,
    queryFn: () => call("dataset.kept", undefined),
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

/** Read afresh for each dialog, since another window may have changed them. */
export function useSettings(): UseQueryResult<Settings> {
  return useQuery({ queryKey: ["settings"], queryFn: () => call("settings.get", undefined), gcTime: 0 });
}
