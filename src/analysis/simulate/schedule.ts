import type { Mask } from "../../math/mask";
import { sortOrder } from "../../math/order";
import { knownValues, quantile, totals } from "../../math/statistics";
import { boundedSlowdowns, type Seconds } from "../../trace/metrics";
import { type Blocks, layOut } from "./occupancy";

interface Timing {
  submit: Float64Array;
  wait: Float64Array;
  runtime: Float64Array;
  width: Float64Array;
}

/** When the replayed jobs ran, in a simulation or as recorded. */
export interface Schedule extends Timing {
  processors: number;
  start: Float64Array;
  end: Float64Array;
  slowdown: Float64Array;
  utilisation: number;
  blocks: Blocks;
}

export function scheduleOf(
  timing: Timing,
  processors: number,
  tau: Seconds,
  known?: Float64Array,
): Schedule {
  const { submit, wait, runtime, width } = timing;
  const start = known ?? submit.map((time, job) => time + wait[job]);
  const end = start.map((time, job) => time + runtime[job]);
  const work = totals(
    runtime.map((seconds, job) => (Number.isNaN(wait[job]) ? NaN : seconds * width[job])),
  );
  return {
    ...timing,
    processors,
    start,
    end,
    slowdown: boundedSlowdowns(wait, runtime, tau),
    utilisation: work.sum / (processors * (totals(end).max - submit[0])),
    blocks: layOut(start, end, width, processors),
  };
}

/** Leaves out warm-up and cool-down: the first 1% to finish, and those after the last submission. */
export function steadyState({ submit, end }: Schedule): Mask {
  const steady = Uint8Array.from(end, (time) => +(time <= submit[submit.length - 1]));
  for (const job of sortOrder(end).subarray(0, Math.floor(end.length / 100))) steady[job] = 0;
  return steady;
}

export function metricsOf({ wait, slowdown, utilisation, processors }: Schedule, mask?: Mask) {
  const waits = knownValues(wait, mask);
  const { count, mean, max } = totals(waits);
  return {
    jobs: count,
    meanWait: mean,
    medianWait: quantile(waits, 0.5),
    p95Wait: quantile(waits, 0.95),
    maxWait: max,
    meanBoundedSlowdown: totals(slowdown, mask).mean,
    utilisation,
    processors,
  };
}
