import type { Mask } from "../../math/mask";
import { type Jobs, unbrokenArrivals } from "../../trace/jobs";

export const QUANTITIES = ["runtime", "wait", "processors", "interarrival", "slowdown"] as const;
export type Quantity = (typeof QUANTITIES)[number];

export function measureOf(jobs: Jobs, quantity: Quantity) {
  return quantity === "interarrival"
    ? { label: "Inter-arrival time", unit: "duration" as const }
    : { label: jobs.label(quantity), unit: jobs.unit(quantity) };
}

/** A value for each job. Those outside `mask` are still to be left out. */
export function valuesOf(jobs: Jobs, quantity: Quantity, mask?: Mask): Float64Array {
  if (quantity !== "interarrival") return jobs.numbers(quantity);
  return jobs.memo(mask ?? jobs, quantity, () => {
    let last = NaN;
    return unbrokenArrivals(jobs).map((time, job) => {
      if (mask && !mask[job]) return NaN;
      const gap = time - last;
      last = time;
      return gap;
    });
  });
}
