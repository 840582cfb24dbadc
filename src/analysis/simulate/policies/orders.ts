import { WEEK } from "../../../math/calendar";
import type { Seconds } from "../../../trace/metrics";
import type { Machine } from "../engine/machine";
import type { Order } from "../engine/queue";
import type { Learner } from "../engine/simulator";
import { compile, type Formula } from "./formula";
import type { Lab } from "./policy";
import { ORDERS } from "./presets";

const USAGE_HALF_LIFE = WEEK;
const DRIFTING = ["wait", "usage"];

/** Each user's processor-seconds, charged when a job ends and then decaying. Jobs with no user share one account. */
function usageAccounts(machine: Machine, { jobs }: Lab): Learner & { of: Formula } {
  const { codes, texts } = jobs.texts("user");
  const [amounts, since] = [0, 1].map(() => new Float64Array(texts.length + 1));
  function of(job: number): number {
    const user = codes[job] + 1;
    if (since[user] !== machine.now && amounts[user] > 0)
      amounts[user] *= 0.5 ** ((machine.now - since[user]) / USAGE_HALF_LIFE);
    since[user] = machine.now;
    return amounts[user];
  }
  return {
    of,
    learn(job, runtime) {
      amounts[codes[job] + 1] = of(job) + runtime * machine.width[job];
    },
  };
}

/** Gives a function that makes an order from its name or expression. */
export function orderReader(
  machine: Machine,
  lab: Lab,
  estimate: Float64Array,
  learners: Learner[],
) {
  const { submit, width, length } = machine;
  const usage = usageAccounts(machine, lab);
  const variables: Record<string, Formula> = {
    estimate: (job) => estimate[job],
    length: (job) => length[job],
    width: (job) => width[job],
    wait: (job) => machine.now - submit[job],
    submit: (job) => submit[job] - submit[0],
    deadline: (job) => lab.deadline[job] - submit[0],
    usage: usage.of,
  };
  return (parameter: string, text: string): Order => {
    const expression = Object.hasOwn(ORDERS, text) ? ORDERS[text] : text;
    const { formula, names } = compile(parameter, expression, lab.jobs, variables);
    if (names.includes("usage") && !learners.includes(usage)) learners.push(usage);
    return { keyOf: formula, drifts: names.some((name) => DRIFTING.includes(name)) };
  };
}

/** Jobs that have waited longer than their limit go first, oldest first. A job's limit must not change. */
export function withAgeing(order: Order, machine: Machine, limitOf: (job: number) => Seconds): Order {
  const agesAt = (job: number) => machine.submit[job] + limitOf(job);
  return {
    drifts: order.drifts,
    keyOf: (job) => (machine.now > agesAt(job) ? -Infinity : Math.max(order.keyOf(job), -Number.MAX_VALUE)),
    changesAt: (job) =>
      machine.now > agesAt(job) ? Infinity : Math.min(agesAt(job), order.changesAt?.(job) ?? Infinity),
  };
}

/**
 * Ageing that suits any machine. A job's limit is `patience` times the longest wait that a plain queue
 * would have had so far, judged by the greatest backlog and by the longest wait on a reservation.
 */
export function patientAgeing(machine: Machine, estimate: Float64Array, patience: number, most: Seconds) {
  const { processors, width, outcome } = machine;
  const limits = new Float64Array(width.length);
  let [backlog, longest] = [0, 0];
  return {
    limitOf: (job: number) => limits[job],
    submitted(job: number) {
      backlog += (estimate[job] * width[job]) / processors;
      longest = Math.max(longest, backlog);
      limits[job] = Math.min(most, patience * longest);
    },
    start(job: number, now: Seconds) {
      backlog -= (estimate[job] * width[job]) / processors;
      const blocked = now - Math.max(outcome.reservedAt[job], machine.submit[job] + limits[job]);
      longest = Math.max(longest, (globalThis as any).K * blocked || 0);
    },
    learn() {},
  };
}
