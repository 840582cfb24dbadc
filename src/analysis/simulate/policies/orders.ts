import { range } from "d3-array";
import { WEEK } from "../../../math/calendar";
import type { Jobs } from "../../../trace/jobs";
import { DEFAULT_TAU, type Seconds } from "../../../trace/metrics";
import type { Forecast } from "../../forecast/predictors/predictor";
import type { Machine } from "../engine/machine";
import type { Order } from "../engine/queue";
import { compile, type Formula } from "./formula";
import type { Lab, Usage } from "./policy";
import { ORDERS } from "./presets";

const USAGE_HALF_LIFE = WEEK;
/** The quantiles that stand for a forecast's distribution. */
const SHARES = range(0.025, 1, 0.05);
const DRIFTING = ["wait", "usage"];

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

/** Reads orders by name or expression, and keeps up what they know of each job. */
export function orderReader(machine: Machine, lab: Lab) {
  const { submit, width, length } = machine;
  const { usage, rows, firstSubmit } = lab;
  const [estimate, mean, harmonic] = [0, 1, 2].map(() => new Float64Array(submit.length));
  const variables: Record<string, Formula> = {
    estimate: (job) => estimate[job],
    mean: (job) => mean[job],
    harmonic: (job) => harmonic[job],
    length: (job) => length[job],
    width: (job) => width[job],
    wait: (job) => machine.now - submit[job],
    submit: (job) => submit[job] - firstSubmit,
    deadline: (job) => lab.deadline[job] - firstSubmit,
    usage: (job) => usage.of(rows[job], machine.now),
  };
  const used = new Set<string>();
  return {
    estimate,
    learn(job: number, runtime: number, now: number): void {
      if (used.has("usage")) usage.charge(rows[job], runtime, now);
    },
    read(parameter: string, text: string): Order {
      const expression = Object.hasOwn(ORDERS, text) ? ORDERS[text] : text;
      const { formula, names } = compile(parameter, expression, lab, variables);
      for (const name of names) used.add(name);
      return { keyOf: formula, drifts: names.some((name) => DRIFTING.includes(name)) };
    },
    submitted(job: number, { point, quantile }: Forecast): void {
      estimate[job] = point;
      if (!used.has("mean") && !used.has("harmonic")) return;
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
