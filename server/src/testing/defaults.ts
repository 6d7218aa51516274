export const DEFAULT_RUNS = 3;
export const DEFAULT_THRESHOLD = 0.5;
export const DEFAULT_CONCURRENCY = 4;
