import { range } from "d3-array";
import { WEEK } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import { DEFAULT_TAU, type Seconds } from "../../../trace/metrics";
import type { Forecast } from "../../prediction/predictor";
import type { Machine } from "../machine";
import type { Order } from "../queue";
import type { Learner } from "../simulator";
import { compile, type Formula, OLDEST_FIRST, ORDERS } from "./formula";
import type { PolicyContext, Usage } from "./policy";

/** What an order may read of a machine, whether it is a pool or has nodes. */
export type Arrived = Pick<Machine, "now" | "processors" | "submit" | "width" | "length">;

const USAGE_HALF_LIFE = WEEK;
/** The quantiles that stand for a forecast's distribution. */
const SHARES = range(0.025, 1, 0.05);

/** Each user's processor-seconds, charged when a job ends and then decaying. Jobs with no user share one account. */
export function usageAccounts(jobs: Jobs, width: Float64Array): Usage {
  const { codes, texts } = jobs.texts("user");
  const [amounts, since] = [0, 1].map(() => new Float64Array(texts.length + 1));
  function of(row: number, now: Seconds): number {
    const user = codes[row] + 1;
    if (since[user] !== now && amounts[user] > 0)
      amounts[user] *= 0.5 ** ((now - since[user]) / USAGE_HALF_LIFE);
    since[user] = now;
    return amounts[user];
  }
  return {
    of,
    charge(row, runtime, now) {
      amounts[codes[row] + 1] = of(row, now) + runtime * width[row];
    },
  };
}

/** Compiles queue orders from names or expressions, and maintains the per-job variables that they use. */
export function orderReader(machine: Arrived, context: PolicyContext) {
  const { submit, width, length } = machine;
  const { usage, rows, firstSubmit } = context;
  const [estimate, mean, harmonic] = [0, 1, 2].map(() => new Float64Array(submit.length));
  const variables: Record<string, Formula> = {
    estimate: (job) => estimate[job],
    mean: (job) => mean[job],
    harmonic: (job) => harmonic[job],
    length: (job) => length[job],
    width: (job) => width[job],
    wait: (job) => machine.now - submit[job],
    submit: (job) => submit[job] - firstSubmit,
    deadline: (job) => context.deadline[job] - firstSubmit,
    usage: (job) => usage.of(rows[job], machine.now),
  };
  const users = context.jobs.texts("user").codes;
  /** The variables that change as a job waits, each with what of the job it depends on. */
  const drifting: Record<string, Formula> = {
    wait: (job) => submit[job],
    usage: (job) => users[rows[job]],
  };
  const used = new Set<string>();
  let usesSpread = false;
  return {
    estimate,
    /** Those that the orders read so far need. */
    learners: (): Learner[] =>
      used.has("usage")
        ? [{ learn: (job, runtime, now) => usage.charge(rows[job], runtime, now) }]
        : [],
    read(parameter: string, text: string): Order {
      const expression = Object.hasOwn(ORDERS, text) ? ORDERS[text] : text;
      const { formula, names, fixedParts } = compile(parameter, expression, context, variables);
      for (const name of names) used.add(name);
      usesSpread = used.has("mean") || used.has("harmonic");
      if (!names.some((name) => name in drifting)) return { keyOf: formula };
      const inputs = names
        .filter((name) => name in variables && !(name === "wait" && OLDEST_FIRST.includes(text)))
        .map((name) => drifting[name] ?? variables[name])
        .concat(fixedParts);
      return {
        keyOf: formula,
        drifts: true,
        kindOf: (job) => inputs.map((input) => input(job)).join(),
      };
    },
    submitted(job: number, { point, quantile }: Forecast): void {
      estimate[job] = point;
      if (!usesSpread) return;
      let inverse = 0;
      for (const share of SHARES) {
        const runtime = quantile(share);
        mean[job] += runtime / SHARES.length;
        inverse += 1 / Math.max(runtime, DEFAULT_TAU);
      }
      harmonic[job] = SHARES.length / inverse;
    },
  };
}

/** Jobs that have waited longer than their limit go first, oldest first. A job's limit must not change, nor be under an earlier job's. */
export function withAgeing(
  order: Order,
  machine: Arrived,
  limitOf: (job: number) => Seconds,
): Order {
  const agesAt = (job: number) => machine.submit[job] + limitOf(job);
  const { kindOf } = order;
  return {
    drifts: order.drifts,
    kindOf: kindOf && ((job) => (machine.now > agesAt(job) ? "aged" : kindOf(job))),
    keyOf: (job) =>
      machine.now > agesAt(job) ? -Infinity : Math.max(order.keyOf(job), -Number.MAX_VALUE),
    changesAt: (job) =>
      machine.now > agesAt(job)
        ? Infinity
        : Math.min(agesAt(job), order.changesAt?.(job) ?? Infinity),
  };
}

/**
 * Each job's ageing limit. With `patience`, it is that multiple of the longest backlog up to the
 * job's arrival. A backlog is the time that the whole machine needs for the waiting jobs, so the
 * limit scales to any machine.
 */
export function ageingLimits(
  { processors, width }: Arrived,
  estimate: Float64Array,
  { ageing, patience }: { ageing?: Seconds; patience?: number },
) {
  const limits = new Float64Array(width.length);
  const workOf = (job: number) => (estimate[job] * width[job]) / processors;
  let [backlog, longest] = [0, 0];
  return {
    of: (job: number) => limits[job],
    submitted(job: number) {
      backlog += workOf(job);
      longest = Math.max(longest, backlog);
      limits[job] = Math.min(ageing || Infinity, patience ? patience * longest : Infinity);
    },
    start(job: number) {
      backlog -= workOf(job);
    },
    learn() {},
  };
}
