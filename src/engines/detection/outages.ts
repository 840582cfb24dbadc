import { bisectLeft } from "d3-array";
import { DAY, HOUR, MINUTE } from "../../math/calendar";
import { countAtMost, indicesWhere } from "../../math/order";
import { quantile } from "../../math/statistics";
import type { Stretch } from "../../math/stretches";

const STEP = 10 * MINUTE;
/** A log of more than some twenty years is followed in longer steps. */
const MOST_STEPS = 2 ** 20;
const LOW_USE = 0.2;
const SHORTEST = 3 * HOUR;
/** Fewer waiting jobs may just be held, or depend on others. */
const LEAST_WAITING = 10;
const LEAST_WAIT = HOUR;
/** A job that had waited longer when an outage began has another reason. */
const LONGEST_WAIT_BEFORE = DAY;

export interface Outage extends Stretch {
  /** The mean use during it, as a share of the usual use. */
  use: number;
  /** Its jobs were submitted in this time, ends included, and started after it. */
  submitted: Stretch;
  rows: Uint32Array;
}

type Schedule = Record<"submit" | "start" | "end" | "size", Float64Array>;

/** Stretches in which the machine stood nearly idle although jobs were waiting, and then recovered. */
export function findOutages(schedule: Schedule, covered: Stretch, strictness = 1): Outage[] {
  const { submit, start } = schedule;
  const step = Math.max(STEP, Math.ceil((covered.to - covered.from) / MOST_STEPS));
  const origin = Math.ceil(covered.from / step) * step;
  const use = meanUse(schedule, origin, step, Math.floor((covered.to - origin) / step) || 0);
  const busy = use.filter((amount) => amount > 0);
  if (busy.length === 0) return [];
  const usual = quantile(busy, 0.5);
  const low = (LOW_USE / strictness) * usual;

  const outages: Outage[] = [];
  // A log lacks the jobs that ran when it began, so its first low use means nothing.
  for (let at = use.findIndex((amount) => amount >= usual); at < use.length; at++) {
    const first = at;
    let total = 0;
    for (; use[at] < low; at++) total += use[at];
    const [from, to] = [origin + first * step, origin + at * step];
    if (to - from < strictness * SHORTEST || at === use.length) continue;
    const submitted = { from: from - LONGEST_WAIT_BEFORE, to: to - LEAST_WAIT };
    const oldest = bisectLeft(submit, submitted.from);
    const count = countAtMost(submit, submitted.to) - oldest;
    const rows = indicesWhere(count, (i) => start[oldest + i] >= to).map((i) => oldest + i);
    if (rows.length >= strictness * LEAST_WAITING)
      outages.push({ from, to, use: total / (at - first) / usual, submitted, rows });
  }
  return outages;
}

function meanUse({ start, end, size }: Schedule, origin: number, step: number, steps: number) {
  const use = new Float64Array(Math.max(0, steps));
  const changes = new Float64Array(use.length + 1);
  function add(time: number, amount: number) {
    const place = Math.max(0, (time - origin) / step);
    const at = Math.floor(place);
    if (at >= use.length) return;
    use[at] += amount * (at + 1 - place);
    changes[at + 1] += amount;
  }
  for (let job = 0; job < start.length; job++) {
    if (!(end[job] > start[job] && size[job] > 0)) continue;
    add(start[job], size[job]);
    add(end[job], -size[job]);
  }
  let held = 0;
  return use.map((part, at) => {
    held += changes[at];
    // Sums of fractions are not exact.
    return held + part > 1e-6 ? held + part : 0;
  });
}
