import { bisectLeft } from "d3-array";
import type { Mask } from "../../math/mask";
import type { Codes } from "../../math/numbers";
import { countAtMost, sortOrder } from "../../math/order";
import { totals } from "../../math/statistics";
import { clipped, elapsedWithin, hullOf, type Stretch, totalLength } from "../../math/stretches";
import { boundedSlowdown, type Seconds } from "../../trace/metrics";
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
  /** The machine's processors, where its pools overlap. */
  capacity?: number;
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
  const processors = timing.capacity ?? processorsIn(pools);
  const start = known ?? sumsOf(submit, wait);
  const end = sumsOf(start, runtime);
  const measured = measuredTime(submit, end, timing.covered);
  return {
    ...timing,
    pools,
    processors,
    start,
    end,
    ...delaysOf(wait, runtime, allowed, tau),
    passed: passedOthers(start, poolOf, pools.length),
    span: hullOf(measured),
    utilisation:
      totals(workWithin(measured, start, end, width)).sum / (processors * totalLength(measured)),
  };
}

// These loops are several times as quick as a typed array's `map`.

export function sumsOf(a: Float64Array, b: Float64Array, factor = 1): Float64Array {
  const sums = new Float64Array(a.length);
  for (let job = 0; job < a.length; job++) sums[job] = a[job] + factor * b[job];
  return sums;
}

function delaysOf(wait: Float64Array, runtime: Float64Array, allowed: Float64Array, tau: Seconds) {
  const slowdown = new Float64Array(wait.length);
  const tardiness = new Float64Array(wait.length);
  const delays = { slowdown, tardiness };
  for (let job = 0; job < wait.length; job++) {
    slowdown[job] = boundedSlowdown(wait[job], runtime[job], tau);
    tardiness[job] = Math.max(0, wait[job] + runtime[job] - allowed[job]);
  }
  return delays;
}

function passedOthers(start: Float64Array, poolOf: Int32Array, pools: number): Float64Array {
  const latest = new Float64Array(pools).fill(-Infinity);
  const passed = new Float64Array(start.length);
  for (let job = 0; job < start.length; job++) {
    const time = start[job];
    if (time > latest[poolOf[job]]) latest[poolOf[job]] = time;
    passed[job] = Number.isNaN(time) ? NaN : time < latest[poolOf[job]] - SAME_MOMENT ? 1 : 0;
  }
  return passed;
}

function workWithin(
  stretches: Stretch[],
  start: Float64Array,
  end: Float64Array,
  width: Float64Array,
): Float64Array {
  const elapsed = elapsedWithin(stretches);
  const work = new Float64Array(start.length);
  for (let job = 0; job < work.length; job++)
    work[job] = width[job] * (elapsed(end[job]) - elapsed(start[job]));
  return work;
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
