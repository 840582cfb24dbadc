import { seededRandom } from "../../../math/random";
import { NONE, SortedJobs } from "../sorted-jobs";
import { improveOrder, place } from "./planner";
import type { Policy, PolicyContext } from "./policy";

/** The latest submissions, whose mix decides the unreliable jobs' share of the processors. */
const WINDOW = 100;
/** Half of all jobs outlast their median forecast, and each that does delays the plan behind it. */
const PLANNED_QUANTILE = 0.9;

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

/**
 * Plans the jobs whose forecasts are reliable, and backfills the others around them. After
 * Naghshnejad and Singhal. The others go before the plan on their share of the machine, but the
 * plan may use what they leave of it: held empty, the share makes the policy lose to EASY.
 */
export const hybrid: Policy<HybridOptions> = (machine, context, hybridOptions) => {
  const { processors, submit, width, length, limit } = machine;
  const { ageing, depth, swaps } = hybridOptions;
  const { predictor, isReliable } = labeller(context, hybridOptions);
  const random = seededRandom(context.options.seed + 1);
  const [planned, kept, volume] = [0, 1, 2].map(() => new Float64Array(submit.length));
  Object.assign(context.records, { planned, kept });
  const [byArrival, byWidth, toPlan, toBackfill, toShare] = [
    submit,
    width,
    volume,
    submit,
    volume,
  ].map((keys) => new SortedJobs(keys));
  const queuesOf = (job: number) =>
    planned[job] ? [byArrival, byWidth, toPlan] : [byArrival, byWidth, toBackfill, toShare];
  const fits = (job: number) => width[job] <= machine.free;
  let [recentWidth, unreliableWidth, heldByUnreliable] = [0, 0, 0];

  const share = () => Math.floor((unreliableWidth / recentWidth) * processors);

  function count(job: number, sign: number): void {
    recentWidth += sign * width[job];
    if (!planned[job]) unreliableWidth += sign * width[job];
  }

  function pass(): void {
    if (byWidth.lowest === NONE || !fits(byWidth.lowest)) return;
    const { now } = machine;
    const room = machine.profile();
    const booked = new Set<number>();
    const startsNow = (job: number) => fits(job) && room.fitsNow(width[job], length[job]);

    function book(job: number): void {
      const time = place(room, job, machine);
      booked.add(job);
      machine.noteReservation(job, time);
      if (time > now) return;
      machine.start(job);
      if (!planned[job]) heldByUnreliable += width[job];
    }

    /** EASY's rule: starts the jobs that fit, and reserves for the first that does not. */
    function backfill(queue: SortedJobs, isDue: (job: number) => boolean = () => true): void {
      let hasReserved = false;
      queue.scan((job) => {
        if (!isDue(job)) return false;
        if (booked.has(job)) return true;
        const isBlocked = !startsNow(job);
        if (!isBlocked || !hasReserved) book(job);
        hasReserved ||= isBlocked;
        return machine.free > 0;
      });
    }

    function fillShare(): void {
      const most = share();
      toShare.scan((job) => {
        if (heldByUnreliable + width[job] <= most && startsNow(job) && !booked.has(job)) book(job);
        return heldByUnreliable < most && machine.free > 0;
      });
    }

    function plan(): void {
      const smallest = toPlan
        .take(depth + booked.size)
        .filter((job) => !booked.has(job))
        .slice(0, depth);
      // A better plan is worth the search only if it could start a job now.
      const matters = smallest.some(startsNow);
      const order = matters ? improveOrder(room, smallest, machine, swaps, random) : smallest;
      for (const job of order) book(job);
    }

    if (ageing) backfill(byArrival, (job) => now > submit[job] + ageing);
    if (toPlan.lowest !== NONE) {
      fillShare();
      plan();
    }
    backfill(toBackfill);
    for (const job of booked)
      if (!machine.isWaiting(job)) for (const queue of queuesOf(job)) queue.remove(job);
  }

  return {
    learners: [predictor],
    ended(job) {
      if (!planned[job]) heldByUnreliable -= width[job];
      pass();
    },
    submitted(job) {
      const { point, quantile } = predictor.forecast(job, machine.now);
      const request = context.hasRequest(job) ? limit[job] : undefined;
      planned[job] = Number(isReliable(job));
      length[job] = planned[job]
        ? Math.min(quantile(PLANNED_QUANTILE), request ?? Infinity)
        : (request ?? quantile(0.95));
      volume[job] = (planned[job] ? length[job] : point) * width[job];
      count(job, 1);
      if (job >= WINDOW) count(job - WINDOW, -1);
      for (const queue of queuesOf(job)) queue.add(job);
      kept[job] = share();
      pass();
    },
  };
};
