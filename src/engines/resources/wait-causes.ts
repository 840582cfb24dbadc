import { group } from "d3-array";
import type { Numbers } from "../../math/numbers";
import { allIndices } from "../../math/order";
import { type Capacities, Changes, type Contention, type Orders, ordersOf } from "./claims";
import { inSteps } from "./in-steps";
import { type Shortages, Sweep, shortagesOf } from "./shortage-sweep";

export const CAUSES = ["held", "own-jobs", "full", "idle"] as const;
export type Cause = (typeof CAUSES)[number];

const JOBS_A_STEP = 2 ** 19;

const splitOf = inSteps(function* (
  contention: Contention,
  capacities: Capacities,
  ofRunning: Orders,
  ofWaiting: Orders,
): Generator<void, Numbers[]> {
  const { running, waiting } = contention;
  const shortages = shortagesOf(contention, capacities);
  const { poolOf } = waiting;
  for (const [pool, shapes] of group(allIndices(poolOf.length), (shape) => poolOf[shape])) {
    if (pool < 0) continue;
    const sweep = new Sweep(contention, shortages, ofWaiting, shapes);
    for (const changes = new Changes(running, ofRunning, pool); changes.advance(); ) {
      yield;
      sweep.take(changes);
    }
    sweep.catchUp(Infinity);
  }
  const isSized = Uint8Array.from(
    poolOf,
    (_, shape) => +waiting.amounts.some((each) => each[shape] > 0),
  );
  // Most logs' waits are whole seconds, which take half the memory.
  for (
    let Kind: Float32ArrayConstructor | Float64ArrayConstructor = Float32Array;
    ;
    Kind = Float64Array
  ) {
    const parts = CAUSES.map(() => new Kind(waiting.from.length));
    let isExact = true;
    for (let first = 0; isExact && first < waiting.from.length; first += JOBS_A_STEP) {
      yield;
      isExact = fillParts(parts, first, waiting, shortages, isSized);
    }
    if (isExact) return parts;
  }
});

/** Fills in a step's jobs, and says whether the arrays hold their parts exactly. */
function fillParts(
  [held, own, full, idle]: (Float32Array | Float64Array)[],
  first: number,
  { submit, wait, from, to, shapeOf, poolOf }: Contention["waiting"],
  timed: Shortages,
  isSized: Uint8Array,
): boolean {
  for (let job = first; job < Math.min(from.length, first + JOBS_A_STEP); job++) {
    const shape = shapeOf[job];
    const isKnown = wait[job] === 0 || (wait[job] > 0 && isSized[shape]);
    if (!(isKnown && poolOf[shape] >= 0 && to[job] - submit[job] < Infinity)) {
      held[job] = own[job] = full[job] = idle[job] = NaN;
      continue;
    }
    const heldFor = from[job] - submit[job];
    const eligibleFor = to[job] - from[job];
    if (heldFor !== 0) held[job] = heldFor;
    // Where times have fractions, the clocks' rounding could take a part past its bounds.
    const short = timed.isTimed[job] ? Math.min(Math.max(0, timed.short[job]), eligibleFor) : 0;
    idle[job] = eligibleFor - short;
    if (idle[job] !== eligibleFor - short || (heldFor !== 0 && held[job] !== heldFor)) return false;
    if (short === 0) continue;
    const ownShort = Math.min(Math.max(0, timed.own[job]), short);
    own[job] = ownShort;
    full[job] = short - ownShort;
    if (own[job] !== ownShort || full[job] !== short - ownShort) return false;
  }
  return true;
}

/** Each waiting job's seconds under each of `CAUSES`. They add up to its wait, or are all NaN. */
export const splitWaits = (contention: Contention, capacities: Capacities): Numbers[] =>
  splitOf(contention, capacities, ordersOf(contention.running), ordersOf(contention.waiting));
