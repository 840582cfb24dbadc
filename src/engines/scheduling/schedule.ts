import { bisectLeft } from "d3-array";
import { tally } from "../../math/bins";
import type { Mask } from "../../math/mask";
import type { Codes } from "../../math/numbers";
import { countAtMost, sortOrder } from "../../math/order";
import { jainIndex, knownValues, quantile, totals } from "../../math/statistics";
import { clipped, elapsedWithin, hullOf, type Stretch, totalLength } from "../../math/stretches";
import { boundedSlowdowns, type Seconds } from "../../trace/metrics";
import { type Pool, processorsIn } from "./pools";

/** Recorded starts that are this close differ by rounding alone. */
const SAME_MOMENT: Seconds = 0.001;

interface Timing {
  submit: Float64Array;
  wait: Float64Array;
  runtime: Float64Array;
  width: Float64Array;
  /** Each job's pool index. */
  poolOf: Int32Array;
  /** From submission to deadline. */
  allowed: Float64Array;
  /** Each job's user code, and the number of distinct users. */
  user: Codes;
  users: number;
  /** The time that the log covers, on this schedule's clock. If unset, all of it. */
  covered?: Stretch[];
}

/** When the replayed jobs ran, in a simulation or as recorded. */
export interface Schedule extends Timing {
  pools: Pool[];
  /** The total over all pools. */
  processors: number;
  start: Float64Array;
  end: Float64Array;
  slowdown: Float64Array;
  /** How long after its deadline a job ended, or 0. */
  tardiness: Float64Array;
  /** 1 on a job that started before an earlier one of its pool did. */
  passed: Float64Array;
  /** From the start of the log until its last job ends, ignoring stray dates. */
  span: Stretch;
  utilisation: number;
}

export function scheduleOf(
  timing: Timing,
  pools: Pool[],
  tau: Seconds,
  known?: Float64Array,
): Schedule {
  const { submit, wait, runtime, width, allowed, poolOf } = timing;
  const processors = processorsIn(pools);
  const start = known ?? submit.map((time, job) => time + wait[job]);
  const end = start.map((time, job) => time + runtime[job]);
  const measured = measuredTime(submit, end, timing.covered);
  const elapsed = elapsedWithin(measured);
  const work = totals(width.map((size, job) => size * (elapsed(end[job]) - elapsed(start[job]))));
  const latest = pools.map(() => -Infinity);
  const passed = start.map((time, job) => {
    const pool = poolOf[job];
    if (time > latest[pool]) latest[pool] = time;
    return Number.isNaN(time) ? NaN : Number(time < latest[pool] - SAME_MOMENT);
  });
  return {
    ...timing,
    pools,
    processors,
    start,
    end,
    slowdown: boundedSlowdowns(wait, runtime, tau),
    tardiness: wait.map((waited, job) => Math.max(0, waited + runtime[job] - allowed[job])),
    passed,
    span: hullOf(measured),
    utilisation: work.sum / (processors * totalLength(measured)),
  };
}

/** The covered time from the first submission on, and then until its jobs have ended. */
function measuredTime(submit: Float64Array, end: Float64Array, covered: Stretch[] = []): Stretch[] {
  const stretches = clipped(covered, { from: submit[0], to: Infinity });
  const last = stretches.pop() ?? { from: submit[0], to: Infinity };
  const lastEnd = totals(end.subarray(0, bisectLeft(submit, last.to))).max;
  if (lastEnd > last.from) return [...stretches, { from: last.from, to: lastEnd }];
  return [{ from: submit[0], to: totals(end).max || submit[0] }];
}

/** Leaves out warm-up and cool-down: the first 1% to finish, and those after the last submission. */
export function steadyState({ submit, end, span }: Schedule): Mask {
  const lastSubmission = submit[countAtMost(submit, span.to) - 1];
  const steady = Uint8Array.from(end, (time) => +(time <= lastSubmission));
  for (const job of sortOrder(end).subarray(0, Math.floor(end.length / 100))) steady[job] = 0;
  return steady;
}

export function metricsOf(schedule: Schedule, mask?: Mask) {
  const { wait, slowdown, tardiness, passed, utilisation, processors } = schedule;
  const [waits, slowdowns, lateness] = [wait, slowdown, tardiness].map((values) =>
    knownValues(values, mask),
  );
  const { count, mean, max } = totals(waits);
  return {
    jobs: count,
    meanWait: mean,
    medianWait: quantile(waits, 0.5),
    p95Wait: quantile(waits, 0.95),
    maxWait: max,
    meanBoundedSlowdown: totals(slowdowns).mean,
    p95BoundedSlowdown: quantile(slowdowns, 0.95),
    utilisation,
    backfilled: totals(passed, mask).mean,
    fairness: fairnessOf(schedule, mask),
    deadlinesMet: lateness.reduce((met, late) => met + Number(late === 0), 0) / count,
    processors,
  };
}

export type Metrics = ReturnType<typeof metricsOf>;

/** Jain's index of the users' mean bounded slowdowns: 1 when all are equal. */
function fairnessOf({ user, users, slowdown }: Schedule, mask?: Mask): number {
  const known = slowdown.some(Number.isNaN) ? slowdown.map((each) => Number(each > 0)) : undefined;
  const counts = tally(user, users, mask, known);
  const means = knownValues(
    tally(user, users, mask, slowdown).map((sum, code) => sum / counts[code]),
  );
  return jainIndex(means);
}
