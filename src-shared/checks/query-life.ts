/** How long a run can be replayed, unless the setup's `history.keepQueriesDays` says otherwise. */
export const KEEP_QUERIES_DAYS = 30;
