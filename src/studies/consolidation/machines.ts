import { max, mean } from "d3-array";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import { recordedUse } from "../../trace/recorded-use";
import type { Source } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { shareText } from "../frame/words";
import { SLICING } from "../inputs/parameters";
import { arrivalsOf, jobName, relativeSizes, runtimesOf, sliceOf } from "../inputs/slice";
import { stretchesIn, type Usages, usagesOf } from "../inputs/usage";
import type { Assumptions } from "./declaration";
import { CPU_BOUND, NETWORK_BOUND } from "./interference";

const MOST_STEPS = 500_000;
/**
 * Caps the mean job's share of the full size. Otherwise equal-sized jobs would each fill most of a
 * host.
 */
const MOST_MEAN_SIZE = 0.4;

/** A virtual machine. Times are in control steps, and amounts are shares of a host. */
export interface Machine {
  name: string;
  arrival: number;
  duration: number;
  kind: number;
  /** A job runs longer when it is slowed. Any other machine has a fixed lifetime. */
  isJob: boolean;
  memory: number;
  demandAt(age: number): number;
}

type Draft = Omit<Machine, "kind">;

/** In order of arrival: from series if there are any, and else from the jobs. */
export function machinesOf(context: TrialContext, parameters: Assumptions) {
  const usages = usagesOf(context);
  const { drafts, sources } = usages
    ? fromSeries(usages, context, parameters)
    : fromJobs(context, parameters);
  const steps = max(drafts, ({ arrival, duration }) => arrival + duration) ?? 0;
  if (steps > MOST_STEPS)
    throw new InputError(
      `These machines last ${counted(steps, "control step")}, and the limit is ${formatNumber(MOST_STEPS)}. Choose a longer step, or a shorter mean run time.`,
    );
  const largest = max(drafts, ({ memory }) => memory) || Infinity;
  const machines = drafts.map((draft): Machine => {
    const kind = context.random() < parameters.network ? NETWORK_BOUND : CPU_BOUND;
    const memory = (parameters.memory * draft.memory) / largest;
    return { ...draft, kind, memory, isJob: draft.isJob && kind === CPU_BOUND };
  });
  const noMemory: Source = {
    input: "Memory",
    standing: "assumed",
    detail: "never a constraint, as the data do not record memory",
  };
  const kinds: Source = {
    input: "Kinds",
    standing: "assumed",
    detail: `${shareText(parameters.network)} of the machines, drawn at random, are bound by the network`,
  };
  return {
    machines,
    steps,
    unused: [
      ...(usages ? [...SLICING, "length"] : ["period"]),
      ...(largest < Infinity ? [] : ["memory"]),
    ],
    sources: [...sources, ...(largest < Infinity ? [] : [noMemory]), kinds],
  };
}

function fromSeries(
  usages: Usages,
  { random }: TrialContext,
  { period, machines, size, step }: Assumptions,
) {
  const { stretches, treatment } = stretchesIn(usages, period, machines, random);
  const drafts = stretches.map(
    ({ name, cpu, memory = [], step: interval }): Draft => ({
      name,
      arrival: 0,
      duration: Math.ceil((cpu.length * interval) / step),
      isJob: false,
      memory: max(memory) ?? 0,
      demandAt: (age) =>
        size * Math.min(1, cpu[Math.min(cpu.length - 1, Math.floor((age * step) / interval))]),
    }),
  );
  const detail = `${treatment}, side by side, with full use as ${shareText(size)} of a host`;
  return { drafts, sources: [usages.source("Virtual machines", detail)] };
}

function fromJobs({ jobs }: TrialContext, parameters: Assumptions) {
  const { size, step } = parameters;
  const slice = sliceOf(jobs, parameters);
  const { runtime, source: runtimes } = runtimesOf(slice, parameters.length);
  const { submit, source: arrivals } = arrivalsOf(
    slice,
    { runtime, size: runtime.map(() => 1) },
    parameters.machines,
  );
  const use = recordedUse(jobs, "cores");
  const shares = Array.from(slice.rows, use?.shareOf ?? (() => NaN));
  const relatives = relativeSizes(
    slice.cpu.map((cpu, i) => (shares[i] >= 0 ? cpu * shares[i] : cpu)),
  );
  const full = size * Math.min(1, MOST_MEAN_SIZE / (mean(relatives) ?? 1));
  const drafts = Array.from(
    relatives,
    (relative, job): Draft => ({
      name: jobName(slice, job),
      arrival: Math.floor(submit[job] / step),
      duration: Math.ceil(runtime[job] / step),
      isJob: true,
      memory: slice.memory?.[job] ?? 0,
      demandAt: () => full * relative,
    }),
  );
  const demands: Source = {
    input: "Demands",
    standing: "assumed",
    detail: `steady, and in proportion to each job's ${use ? "recorded use of CPU" : "size"} up to ${shareText(full)} of a host`,
  };
  const { jobs: taken, memory } = slice.sources;
  return { drafts, sources: [taken, demands, ...(memory ? [memory] : []), runtimes, arrivals] };
}
