/** What a run will fetch from a remote store. */
export interface FetchPlan {
  /** Those in scope that are not on this machine yet. */
  objects: number;
  bytes: number;
  /** Why they get no local copy; null when they get one. */
  noCopy: string | null;
  /** The most that objects take on disk at once while they stream through. */
  scratchBytes: number;
}
