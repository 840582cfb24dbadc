import { sum } from "d3-array";
import { tally } from "../../math/bins";
import type { Mask } from "../../math/mask";
import { runningSum } from "../../math/random";
import { knownValues, quantile, totals } from "../../math/statistics";
import type { Result } from "../../result/analysis";
import type { Jobs } from "../../trace/jobs";

const LOST = ["failed", "timeout"];

export function run(jobs: Jobs): Result<null> {
  return { values: valuesOf(jobs), tables: [], columns: {}, notes: [], model: null };
}

export function valuesOf(jobs: Jobs, mask?: Mask) {
  const { codes, texts } = jobs.texts("status");
  const byStatus = tally(codes, texts.length, mask, jobs.numbers("coreHours"));
  const isKnown = jobs.has("status") && jobs.has("coreHours");
  const lostCoreHours = isKnown
    ? sum(byStatus, (hours, code) => (LOST.includes(texts[code]) ? hours : 0))
    : NaN;
  const shares = concentration(jobs, mask);
  return {
    medianAccuracy: quantile(knownValues(accuracies(jobs), mask), 0.5),
    lostCoreHours,
    lostShare: lostCoreHours / totals(jobs.numbers("coreHours"), mask).sum,
    topTenthShare: shares[Math.ceil(shares.length / 10) - 1] ?? NaN,
    gini: shares.length === 0 ? NaN : (2 * sum(shares) - 1) / shares.length - 1,
  };
}

/** The share of its requested time that each job ran for. */
export function accuracies(jobs: Jobs): Float64Array {
  const requested = jobs.numbers("requestedTime");
  return jobs.memo(jobs, "accuracies", () =>
    jobs.numbers("runtime").map((seconds, job) => seconds / requested[job]),
  );
}

/** The share of the core-hours that goes to the heaviest user, to the heaviest two, and so on. */
export function concentration(jobs: Jobs, mask?: Mask): Float64Array {
  const { codes, texts } = jobs.texts("user");
  const counts = tally(codes, texts.length, mask);
  const use = tally(codes, texts.length, mask, jobs.numbers("coreHours")).filter(
    (_, user) => counts[user] > 0,
  );
  const sums = runningSum(use.sort().reverse());
  const whole = sums[sums.length - 1];
  return whole > 0 ? sums.map((part) => part / whole) : new Float64Array();
}
