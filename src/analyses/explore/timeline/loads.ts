import { binned } from "../../../figures/charts/binning";
import { tally } from "../../../math/bins";
import { HOUR } from "../../../math/calendar";
import { Coverage } from "../../../math/coverage";
import { type Mask, rowsInMask } from "../../../math/mask";
import { countAtMost } from "../../../math/order";
import { elapsedWithin, hullOf } from "../../../math/stretches";
import { jobIntervals } from "../../../trace/job-intervals";
import { coveredTime, type Jobs } from "../../../trace/jobs";

export type Loads = ReturnType<typeof loadsOf>;

/**
 * Busy processors, queue length, offered load and active users in each period of the covered time.
 */
export function loadsOf(jobs: Jobs, maxPeriods?: number) {
  const periods = binned(jobs, "submit", { bins: maxPeriods }, "periods");
  return jobs.memo(periods, "loads", () => {
    const { binOf } = periods;
    const submit = jobs.numbers("submit");
    const covered = coveredTime(jobs);
    const { from, to } = hullOf(covered);
    const edges = [
      Math.max(from, periods.edges[0]),
      ...periods.edges.slice(1, -1),
      Math.min(to, periods.axis.to),
    ];
    const elapsed = elapsedWithin(covered);
    const places = edges.map(elapsed);
    const lengths = places.slice(1).map((place, i) => place - places[i]);
    const inPeriods = (time: number) => {
      const place = elapsed(time);
      const period = Math.min(Math.max(1, countAtMost(places, place)), lengths.length) - 1;
      return period + (place - places[period]) / (lengths[period] || 1);
    };
    /** A period that the rules remove has no value. */
    const ifCovered = (values: Float64Array) =>
      values.map((value, i) => (lengths[i] > 0 ? value : NaN));
    const { start, end, leftQueue } = jobIntervals(jobs);
    const [submitted, started, ended, dequeued] = [submit, start, end, leftQueue].map((times) =>
      times.map(inPeriods),
    );

    /**
     * For each period, the time average of the total weight of the jobs between their `from` and
     * `to`.
     */
    const meanBetween =
      (from: Float64Array, to: Float64Array, weights?: Float64Array) => (mask?: Mask) => {
        const coverage = new Coverage(lengths.length, 1);
        const chosen = mask && rowsInMask(mask);
        for (let i = 0; i < (chosen ?? from).length; i++) {
          const job = chosen ? chosen[i] : i;
          if (to[job] > from[job])
            coverage.add(from[job], to[job], 0, 1, weights ? weights[job] || 0 : 1);
        }
        return ifCovered(coverage.cells());
      };

    return {
      periods,
      edges,
      lengths,
      busy: meanBetween(started, ended, jobs.numbers("processors")),
      waiting: meanBetween(submitted, dequeued),
      offered: (mask?: Mask) =>
        ifCovered(
          tally(binOf, lengths.length, mask, jobs.numbers("coreHours")).map(
            (hours, i) => (hours * HOUR) / lengths[i],
          ),
        ),
      users: (mask?: Mask) => ifCovered(activeUsers(jobs, binOf, lengths.length, mask)),
    };
  });
}

function activeUsers(jobs: Jobs, periodOf: Int32Array, periods: number, mask?: Mask): Float64Array {
  const { codes, texts } = jobs.texts("user");
  const lastSeen = new Int32Array(texts.length).fill(-1);
  const counts = new Float64Array(periods);
  for (let job = 0; job < codes.length; job++) {
    if ((mask && !mask[job]) || codes[job] < 0 || periodOf[job] <= lastSeen[codes[job]]) continue;
    lastSeen[codes[job]] = periodOf[job];
    counts[periodOf[job]]++;
  }
  return counts;
}
