import { seededRandom } from "../../../math/random";
import { NONE, SortedJobs } from "../sorted-jobs";
import { type Availability, gapFor, improveOrder, place } from "./planner";
import type { Policy, PolicyContext } from "./policy";

/** The latest submissions, whose mix decides how many processors are kept for backfilling. */
const WINDOW = 100;

interface HybridOptions {
  labels?: "learned" | "random" | "all" | "none";
  threshold: number;
  depth: number;
  swaps: number;
  ageing?: number;
}

/** Labels each job's forecast as reliable or not. `isReliable` must be called after the forecast. */
function labeller(
  { options: { seed }, planner, plannerWithAccuracy }: PolicyContext,
  { labels, threshold }: HybridOptions,
) {
  if (labels === "all" || labels === "none")
    return { predictor: planner, isReliable: () => labels === "all" };
  const { predictor, accuracyOf } = plannerWithAccuracy();
  const random = seededRandom(seed);
  let reliable = 0;
  function isReliable(job: number): boolean {
    const isTrusted = accuracyOf(job) >= threshold;
    reliable += Number(isTrusted);
    return labels === "random" ? random() < reliable / (job + 1) : isTrusted;
  }
  return { predictor, isReliable };
}

/** Plans the jobs whose forecasts are reliable, and backfills the others around them. After Naghshnejad and Singhal. */
export const hybrid: Policy<HybridOptions> = (machine, context, hybridOptions) => {
  const { processors, submit, width, length, limit } = machine;
  const { ageing, depth, swaps } = hybridOptions;
  const { predictor, isReliable } = labeller(context, hybridOptions);
  const random = seededRandom(context.options.seed + 1);
  const [planned, kept, volume] = [0, 1, 2].map(() => new Float64Array(submit.length));
  Object.assign(context.records, { planned, kept });
  const [byArrival, byWidth, toPlan, toBackfill] = [submit, width, volume, submit].map(
    (keys) => new SortedJobs(keys),
  );
  const fits = (job: number) => width[job] <= machine.free;
  let [recentWidth, unreliableWidth] = [0, 0];

  const keptNow = () =>
    toBackfill.lowest === NONE ? 0 : Math.floor((unreliableWidth / recentWidth) * processors);

  function count(job: number, sign: number): void {
    recentWidth += sign * width[job];
    if (!planned[job]) unreliableWidth += sign * width[job];
  }

  function pass(): void {
    if (byWidth.lowest === NONE || !fits(byWidth.lowest)) return;
    const { now } = machine;
    const room: Availability = {
      all: machine.profile(),
      planned: machine.profile((job) => planned[job]),
    };
    const shapes = { processors, width, length, kept: keptNow() };
    const started: number[] = [];

    function book(job: number, time: number): void {
      machine.noteReservation(job, time);
      if (time > now) return;
      machine.start(job);
      started.push(job);
    }
    function reserve(job: number): void {
      const time = place(room, job, { ...shapes, kept: 0 });
      if (planned[job]) room.planned.take(width[job], time, time + length[job]);
      book(job, time);
    }

    const aged = ageing ? byArrival.take(depth).filter((job) => now > submit[job] + ageing) : [];
    for (const job of aged) reserve(job);
    const isLeft = (job: number) => aged.length === 0 || job > aged[aged.length - 1];
    const smallest = toPlan
      .take(depth + aged.length)
      .filter(isLeft)
      .slice(0, depth);
    // A better plan is worth the search only if it could start a job now.
    const matters = smallest.some((job) => fits(job) && gapFor(room, job, shapes) === now);
    const order = matters ? improveOrder(room, smallest, shapes, swaps, random) : smallest;
    for (const job of order) book(job, place(room, job, shapes));

    let hasReserved = false;
    toBackfill.scan((job) => {
      if (!isLeft(job)) return true;
      const startsNow = fits(job) && room.all.fitsNow(width[job], length[job]);
      if (startsNow || !hasReserved) reserve(job);
      hasReserved ||= !startsNow;
      return machine.free > 0;
    });
    for (const job of started)
      for (const each of [byArrival, byWidth, planned[job] ? toPlan : toBackfill]) each.remove(job);
  }

  return {
    learners: [predictor],
    ended: pass,
    submitted(job) {
      const { point, quantile } = predictor.forecast(job, machine.now);
      planned[job] = Number(isReliable(job));
      length[job] = planned[job] ? point : context.hasRequest(job) ? limit[job] : quantile(0.95);
      volume[job] = length[job] * width[job];
      count(job, 1);
      if (job >= WINDOW) count(job - WINDOW, -1);
      for (const each of [byArrival, byWidth, planned[job] ? toPlan : toBackfill]) each.add(job);
      kept[job] = keptNow();
      pass();
    },
  };
};
