/** Empty, these ask for the default sample, for every window and for no interval. Absent, they ask otherwise. */
export const MEANT_WHEN_EMPTY: readonly string[] = ["sample", "expected", "intervals"];
