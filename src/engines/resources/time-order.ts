import type { Numbers } from "../../math/numbers";
import { gather, sortInSteps } from "../../math/order";
import { inSteps } from "./in-steps";

// Jobs start and end nearly in the order of their submission. So dealing them into small buckets
// of time stays within the processor's cache, which a radix sort does not.

const JOBS_A_BUCKET = 2;
/** A larger bucket is not sorted by insertion. */
const MOST_INSERTED = 256;
const BUCKETS_A_STEP = 2 ** 19;

function scan(rows: Uint32Array, times: Numbers) {
  let [lowest, highest, known, falls, last] = [Infinity, -Infinity, 0, 0, -Infinity];
  for (let i = 0; i < rows.length; i++) {
    const time = times[rows[i]];
    known += +!Number.isNaN(time);
    falls += +!(time >= last);
    last = time;
    if (time < lowest) lowest = time;
    if (time > highest && time < Infinity) highest = time;
  }
  return { lowest, highest, known, isSorted: falls === 0 };
}

/** Counts each row in its bucket. Given an order, it also puts the row there, at that count. */
function deal(
  rows: Uint32Array,
  times: Numbers,
  { lowest, scale, counts }: { lowest: number; scale: number; counts: Uint32Array },
  order?: Uint32Array,
): void {
  const last = counts.length - 1;
  for (let i = 0; i < rows.length; i++) {
    const time = times[rows[i]];
    if (Number.isNaN(time)) continue;
    const place = (time - lowest) * scale;
    const at = counts[place < last ? place | 0 : last]++;
    if (order) order[at] = rows[i];
  }
}

/** Sorts each small bucket, and lists the large ones. */
function sortBuckets(order: Uint32Array, times: Numbers, ends: Uint32Array, first: number) {
  const large: Uint32Array[] = [];
  for (let bucket = first; bucket < Math.min(ends.length, first + BUCKETS_A_STEP); bucket++) {
    const from = bucket > 0 ? ends[bucket - 1] : 0;
    const to = ends[bucket];
    if (to - from > MOST_INSERTED) large.push(order.subarray(from, to));
    else
      for (let i = from + 1; i < to; i++) {
        const row = order[i];
        const time = times[row];
        let at = i;
        for (; at > from && times[order[at - 1]] > time; at--) order[at] = order[at - 1];
        order[at] = row;
      }
  }
  return large;
}

function startsFrom(counts: Uint32Array): void {
  for (let bucket = 0, sum = 0; bucket < counts.length; bucket++) {
    const count = counts[bucket];
    counts[bucket] = sum;
    sum += count;
  }
}

function* inOrder(rows: Uint32Array, times: Numbers): Generator<void, Uint32Array> {
  const { lowest, highest, known, isSorted } = scan(rows, times);
  if (isSorted) return rows;
  const counts = new Uint32Array(Math.ceil(known / JOBS_A_BUCKET));
  const buckets = { lowest, scale: counts.length / (highest - lowest), counts };
  const order = new Uint32Array(known);
  yield;
  deal(rows, times, buckets);
  startsFrom(counts);
  yield;
  deal(rows, times, buckets, order);
  for (let first = 0; first < counts.length; first += BUCKETS_A_STEP) {
    yield;
    for (const some of sortBuckets(order, times, counts, first)) {
      const steps = sortInSteps(gather(times, some));
      let step = steps.next();
      for (; !step.done; step = steps.next()) if (some.length > BUCKETS_A_STEP) yield;
      some.set(gather(some, step.value));
    }
  }
  return order;
}

/** Each list of rows in order of time, without those whose time is unknown. */
export const inTimeOrder = inSteps(function* (times: Numbers, lists: Uint32Array[]) {
  const orders: Uint32Array[] = [];
  for (const rows of lists) orders.push(yield* inOrder(rows, times));
  return orders;
});
