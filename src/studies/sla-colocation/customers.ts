import { groups, quantile, sort, sum } from "d3-array";
import { gather } from "../../math/order";
import { InputError } from "../../trace/errors";
import { counted } from "../../trace/format";
import type { Source } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { shareText } from "../frame/words";
import { numbersIn } from "../inputs/lists";
import { type Holding, occupiedIntervals } from "../inputs/overlaps";
import { SLICING } from "../inputs/parameters";
import { classesBy, fromTrace, jobName, relativeSizes, type Slice, sliceOf } from "../inputs/slice";
import { stretchesIn, usagesOf } from "../inputs/usage";
import type { Assumptions } from "./declaration";
import type { Customer } from "./hosts";
import { LONGEST_PERIOD } from "./safety";

const FEWEST_USERS = 10;

export function customersOf(context: TrialContext, parameters: Assumptions) {
  const periods = numbersIn(
    "periods",
    parameters.periods,
    `whole numbers from 2 to ${LONGEST_PERIOD}, joined by commas`,
    (all) => all.every((each) => Number.isInteger(each) && each >= 2 && each <= LONGEST_PERIOD),
  );
  const ofSeries = fromSeries(context, parameters);
  const { names, uses, sources } = ofSeries ?? fromJobs(context, parameters);
  const { smallest, size } = parameters;
  if (smallest > size)
    throw new InputError(
      `The smallest SLA, ${shareText(smallest)} of a host, is above the largest, ${shareText(size)}. Lower \`smallest\`, or raise \`size\`.`,
    );
  const relative = relativeSizes(uses);
  const customers = names.map((name, id): Customer => {
    const period = periods[Math.floor(context.random() * periods.length)];
    const slots = Math.max(
      1,
      Math.ceil(period * (smallest + (size - smallest) * relative[id]) - 1e-9),
    );
    return { id, name, original: { slots, period } };
  });
  const drawn: Source = {
    input: "SLAs",
    standing: "synthetic",
    detail: `hard ones with periods drawn at random, from ${shareText(smallest)} to ${shareText(size)} of a host by the customer's use`,
  };
  return { customers, sources: [...sources, drawn], unused: ofSeries ? SLICING : ["period"] };
}

function fromSeries(context: TrialContext, { period, customers, percentile }: Assumptions) {
  const usages = usagesOf(context);
  if (!usages) return undefined;
  const { stretches, treatment } = stretchesIn(usages, period, customers, context.random);
  return {
    names: stretches.map(({ name }) => name),
    uses: Float64Array.from(stretches, ({ cpu }) => quantile(cpu, percentile) ?? 0),
    sources: [usages.source("Customers", treatment)],
  };
}

/** The busiest users or, where there are few, single jobs from all over the slice. */
function fromJobs({ jobs }: TrialContext, parameters: Assumptions) {
  const slice = sliceOf(jobs, parameters);
  const users = classesBy(slice, ["user"]);
  const tasks = [...slice.rows.keys()];
  const hasUsers = users.names.length >= FEWEST_USERS;
  const stride = Math.ceil(tasks.length / parameters.customers);
  const all = hasUsers
    ? groups(tasks, (task) => `User ${users.names[users.codes[task]]}`)
    : tasks
        .filter((task) => task % stride === 0)
        .map((task) => [jobName(slice, task), [task]] as const);
  const taken = sort<readonly [string, readonly number[]]>(
    all,
    ([, ofCustomer]) => -sum(ofCustomer, (task) => slice.cpu[task] * slice.runtime[task]),
  ).slice(0, parameters.customers);
  const waits = gather(jobs.numbers("wait"), slice.rows);
  const uses = Float64Array.from(taken, ([, ofCustomer]) =>
    useOf(slice, waits, ofCustomer, parameters.percentile),
  );
  const who = hasUsers
    ? `the ${counted(taken.length, "busiest user")}, by the processors that each holds while running anything`
    : `${counted(taken.length, "job")}, as the slice has under ${FEWEST_USERS} users`;
  return {
    names: taken.map(([name]) => name),
    uses,
    sources: [slice.sources.jobs, slice.sources.cpu, fromTrace(jobs, "Customers", who)],
  };
}

/** A quantile of the processors that some tasks hold together, over the time that any of them runs. */
function useOf(
  { submit, runtime, cpu }: Slice,
  waits: Float64Array,
  ofCustomer: readonly number[],
  share: number,
) {
  const holdings = ofCustomer.map((task): Holding => {
    const start = submit[task] + (waits[task] || 0);
    return [start, start + runtime[task], cpu[task]];
  });
  const busy = sort(occupiedIntervals(holdings), ({ level }) => level);
  let left = share * sum(busy, ({ seconds }) => seconds);
  for (const spell of busy) {
    left -= spell.seconds;
    if (left <= 0) return spell.level;
  }
  return busy.at(-1)?.level ?? 0;
}
