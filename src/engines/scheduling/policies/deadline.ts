import { DAY } from "../../../math/calendar";
import { UsageError } from "../../../trace/errors";
import { type Forecast, take } from "../../prediction/predictor";
import type { Order, Queue } from "../queue";
import { Backfiller } from "./backfilling";
import { compile } from "./formula";
import { withAgeing } from "./orders";
import type { Policy } from "./policy";

/**
 * A job whose deadline is given up goes to the back of the queue, but to the front once it has
 * waited this long.
 */
const LONGEST_DEMOTION = DAY;

interface DeadlineOptions {
  confidence: number;
  /** An expression for each job's own confidence. */
  confidenceOf?: string;
  giveUp: number;
  guard: "on" | "off";
  ageing?: number;
}

/**
 * EASY, ordered by the latest start that meets each job's deadline with its confidence. After
 * Lazarević and Sacks.
 */
export const deadline: Policy<DeadlineOptions> = (machine, context, deadlineOptions) => {
  const { options, deadline, planner, records } = context;
  const { submit, length, limit } = machine;
  const confidenceOf = deadlineOptions.confidenceOf
    ? compile("confidenceOf", deadlineOptions.confidenceOf, context, {
        confidence: () => deadlineOptions.confidence,
      }).formula
    : () => deadlineOptions.confidence;
  const forecasts = new Map<number, Forecast>();
  const [hopelessAfter, promised] = [0, 1].map(() => new Float64Array(submit.length));
  records.promised = promised;
  const latestStart = (job: number) => deadline[job] - length[job];
  const isHopeless = (job: number) => machine.now > hopelessAfter[job];

  const order: Order = {
    keyOf(job) {
      if (!isHopeless(job)) return latestStart(job);
      return machine.now > submit[job] + LONGEST_DEMOTION ? -Infinity : Infinity;
    },
    changesAt(job) {
      if (!isHopeless(job)) return hopelessAfter[job];
      return machine.now > submit[job] + LONGEST_DEMOTION
        ? Infinity
        : submit[job] + LONGEST_DEMOTION;
    },
  };

  /**
   * A job that the head of the queue would make late goes before it, if the head still meets its
   * own deadline.
   */
  function guarded(queue: Queue): number {
    const { first } = queue;
    const { now } = machine;
    let head = first;
    queue.scan((job) => {
      if (isHopeless(job) || latestStart(job) >= now + length[first]) return false;
      const isAffordable = job !== first && now + length[job] <= latestStart(first);
      if (isAffordable && (head === first || deadline[job] < deadline[head])) head = job;
      return latestStart(first) > now;
    });
    return head;
  }

  const aged = withAgeing(order, machine, () => deadlineOptions.ageing || Infinity);
  const backfiller = new Backfiller(machine, {
    order: aged,
    backfill: aged,
    headOf: deadlineOptions.guard === "on" ? guarded : undefined,
  });
  const promiseRecorder = {
    start(job: number, now: number) {
      const allowed = deadline[job] - now;
      const { cdf } = take(forecasts, job) as Forecast;
      const isCut = options.overrun === "cut" && allowed >= limit[job];
      promised[job] = isCut ? 1 : allowed > 0 ? cdf(allowed) : 0;
    },
    learn() {},
  };
  return {
    learners: [planner, promiseRecorder],
    ended: () => backfiller.pass(),
    submitted(job) {
      const confidence = confidenceOf(job);
      if (!(confidence > 0 && confidence < 1))
        throw new UsageError(
          `confidenceOf gives ${confidence} for a job. It must lie between 0 and 1.`,
        );
      const forecast = planner.forecast(job, machine.now);
      const cap = Math.max(limit[job], forecast.point);
      forecasts.set(job, forecast);
      length[job] = Math.min(forecast.quantile(confidence), cap);
      hopelessAfter[job] =
        deadlineOptions.giveUp > 0
          ? deadline[job] - Math.min(forecast.quantile(deadlineOptions.giveUp), cap)
          : Infinity;
      backfiller.enqueue(job);
    },
  };
};
