import jStat from "jstat";

/** The chance of at least `count` successes in `trials`. Neither need be whole. */
export function binomialTail(count: number, trials: number, chance: number): number {
  if (!(count > trials * chance)) return 1;
  return jStat.ibeta(chance, count, Math.max(0, trials - count) + 1);
}

/** Which tests are significant, by Benjamini and Hochberg, so that at most this share is false. */
export function discoveries(pValues: number[], falseShare: number): boolean[] {
  const largest = pValues
    .toSorted((a, b) => a - b)
    .findLast((p, i) => p <= (falseShare * (i + 1)) / pValues.length);
  return pValues.map((p) => p <= (largest ?? -1));
}
