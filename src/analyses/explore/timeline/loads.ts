import { binned } from "../../../figures/charts/binning";
import { cached } from "../../../math/cache";
import { HOUR } from "../../../math/calendar";
import { Coverage } from "../../../math/coverage";
import type { Codes, Numbers } from "../../../math/numbers";
import { countAtMost } from "../../../math/order";
import { elapsedWithin, hullOf } from "../../../math/stretches";
import { aggregate, sumsBy, tallyOf } from "../../../query/aggregates";
import { eachBlock, type RowSet } from "../../../query/row-set";
import { jobIntervals, queueExits } from "../../../trace/job-intervals";
import { coveredTime, hoursOf, type Jobs } from "../../../trace/jobs";
import type { Resource } from "../../../trace/resources";

export type Loads = ReturnType<typeof loadsOf>;

/**
 * Use of a resource, queue length, offered load, waits and active users in each period of the covered time.
 */
export function loadsOf(jobs: Jobs, resource: Resource, maxPeriods?: number) {
  const periods = binned(jobs, "submit", { bins: maxPeriods });
  const covered = coveredTime(jobs);
  const { from, to } = hullOf(covered);
  const edges = [
    Math.max(from, periods.edges[0]),
    ...periods.edges.slice(1, -1),
    Math.min(to, periods.axis.to),
  ];
  const places = edges.map(elapsedWithin(covered));
  const lengths = places.slice(1).map((place, i) => place - places[i]);
  /** A period that the rules remove has no value. */
  const ifCovered = (values: Float64Array) =>
    values.map((value, i) => (lengths[i] > 0 ? value : NaN));
  const meanBetween = (
    rows: RowSet | undefined,
    since: Numbers,
    until: Numbers,
    weights?: Numbers,
  ) =>
    ifCovered(
      new Coverage(lengths.length, 1, steps(rows, since, until, weights, jobs, places)).cells(),
    );
  const { start, end } = jobIntervals(jobs);
  return {
    periods,
    edges,
    busy: (rows?: RowSet) =>
      meanBetween(rows, start, end, jobs.values(resource.size)).map(
        (size) => size / resource.unitSize,
      ),
    waiting: (rows?: RowSet) => meanBetween(rows, jobs.values("submit"), queueExits(jobs)),
    offered: (rows?: RowSet) =>
      ifCovered(
        tallyOf(rows, periods.binOf, lengths.length, hoursOf(jobs, resource)).map(
          (hours, i) => (hours * HOUR) / lengths[i],
        ),
      ),
    meanWait: (rows?: RowSet) =>
      Float64Array.from(
        sumsBy(rows, periods.binOf, lengths.length, jobs.values("wait")),
        ({ mean }) => mean,
      ),
    users: (rows?: RowSet) => ifCovered(activeUsers(rows, jobs, periods.binOf, lengths.length)),
  };
}

/** The steps of a `Coverage` of the periods by the jobs. `places` are the periods' edges in covered time. */
const steps = aggregate(
  (since: Numbers, until: Numbers, weights: Numbers | undefined, jobs: Jobs, places: number[]) => {
    const [elapsed, edges] = [elapsedWithin(coveredTime(jobs)), Float64Array.from(places)];
    const periods = edges.length - 1;
    // Most times lie in the same period as the one before.
    let period = 0;
    function inPeriods(time: number): number {
      const place = elapsed(time);
      if (place < edges[period] || place >= edges[period + 1])
        period = Math.min(Math.max(1, countAtMost(edges, place)), periods) - 1;
      return period + (place - edges[period]) / (edges[period + 1] - edges[period] || 1);
    }
    return {
      length: jobs.count,
      size: periods + 2,
      add(rows, totals) {
        const coverage = new Coverage(periods, 1, totals as Float64Array);
        for (let i = 0; i < rows.length; i++) {
          const job = rows[i];
          const from = inPeriods(since[job]);
          const to = inPeriods(until[job]);
          if (to > from) coverage.add(from, to, 0, 1, weights ? weights[job] || 0 : 1);
        }
      },
    };
  },
);

const activeUsers = cached(
  (rows: RowSet | undefined, jobs: Jobs, periodOf: Codes, periods: number) => {
    const { codes, texts } = jobs.texts("user");
    const lastSeen = new Int32Array(texts.length).fill(-1);
    const counts = new Float64Array(periods);
    eachBlock(rows, jobs.count, (block) => {
      for (let i = 0; i < block.length; i++) {
        const user = codes[block[i]];
        const period = periodOf[block[i]];
        if (user < 0 || period <= lastSeen[user]) continue;
        lastSeen[user] = period;
        counts[period]++;
      }
    });
    return counts;
  },
);
