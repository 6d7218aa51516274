/** The weakest evidence that counts, such as three right runs out of three turning into none. */
export const SIGNIFICANCE = 0.05;

export function sum(numbers: readonly number[]): number {
  return sumOf(numbers, (number) => number);
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

export interface Percentiles {
  readonly median: number;
  readonly p95: number;
}

/** By nearest rank. Null for no values. */
export function percentilesOf(values: readonly number[]): Percentiles | null {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
  return sorted.length > 0 ? { median: at(0.5), p95: at(0.95) } : null;
}

/** For each count from 0, the probability that so many of the `hits` fall among the `drawn`, and the rest among the `others`. */
export function hypergeometric(drawn: number, others: number, hits: number): number[] {
  // In logarithms, as a thousand trials would overflow.
  const logFactorials = [0];
  for (let n = 1; n <= drawn + others; n++) logFactorials.push((logFactorials[n - 1] ?? 0) + Math.log(n));
  const logChoose = (all: number, some: number): number =>
    (logFactorials[all] ?? 0) - (logFactorials[some] ?? Infinity) - (logFactorials[all - some] ?? Infinity);
  return Array.from({ length: drawn + 1 }, (_, count) =>
    Math.exp(logChoose(drawn, count) + logChoose(others, hits - count) - logChoose(drawn + others, hits)),
  );
}
