import { max, range, sum } from "d3-array";
import { sortOrder } from "../../math/order";
import { logNormalDraws, type Random } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { isJobTrace } from "../../trace/series";
import { type Source, synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { fromTrace, type Slice, sliceOf } from "../inputs/slice";
import { tableOf } from "../inputs/table-rows";
import { MACHINES } from "../inputs/tables";
import type { BagAssumptions } from "./parameters";

const MOST_CELLS = 200_000;
const MOST_MACHINES = 100_000;

/** Tasks and machines, each of a few types. */
export interface Bag {
  /** The number of tasks, and of machines, of each type. */
  tasks: number[];
  machines: number[];
  /** Execution times by task type and machine type. Infinity means that the task cannot run there. */
  times: number[][];
}

export interface NamedBag extends Bag {
  taskNames: string[];
  machineNames: string[];
  /** Each task's type, in the order of the data. */
  order: Int32Array;
}

/** Sorts the jobs by work, and splits them into types of equal count. */
export function workTypes({ runtime, cpu }: Slice, types: number) {
  const works = runtime.map((seconds, job) => seconds * cpu[job]);
  const count = Math.min(types, works.length);
  const typeOf = new Int32Array(works.length);
  const [tasks, totals] = [0, 1].map(() => new Array<number>(count).fill(0));
  const order = sortOrder(works);
  for (let rank = 0; rank < order.length; rank++) {
    const job = order[rank];
    typeOf[job] = Math.floor((rank * count) / works.length);
    tasks[typeOf[job]]++;
    totals[typeOf[job]] += works[job];
  }
  const most = works[order[order.length - 1]];
  return { typeOf, tasks, most, works: totals.map((total, type) => total / tasks[type]) };
}

/** Execution times: work over speed, times a random affinity for each pair of types. */
export function timesOf(works: number[], speeds: number[], spread: number, random: Random) {
  const affinity = spread > 0 ? logNormalDraws(random, 0, spread) : () => 1;
  return works.map((work) => speeds.map((speed) => (work * affinity()) / speed));
}

export const timeSources = (types: number, affinity = 0): Source[] => [
  {
    input: "Tasks",
    standing: "assumed",
    detail: `each job is one task for one machine; jobs are grouped by quantile of work (run time × size) into ${counted(types, "type")}, and each takes its type's mean work`,
  },
  ...(affinity > 0
    ? [synthetic("Affinities", "how well each machine type suits each task type")]
    : []),
];

export function bagOfTrace(
  context: TrialContext,
  parameters: BagAssumptions,
  used: ("idle" | "busy")[] = [],
) {
  const table = tableOf(MACHINES, context, parameters, ["count", "speed", ...used]);
  const types = table.rows
    .map((row) => ({ ...row, count: Math.round(row.count * parameters.fleet) }))
    .filter(({ count }) => count > 0);
  const machines = types.map(({ count }) => count);
  if (types.length === 0 || sum(machines) > MOST_MACHINES)
    throw new InputError(
      `There are ${counted(sum(machines), "machine")}, and there must be from 1 to ${formatNumber(MOST_MACHINES)}. Change the machine types or \`fleet\`.`,
    );
  const slice = sliceOf(context.jobs, parameters);
  const { typeOf, tasks, works, most } = workTypes(slice, parameters.types);
  const bag: NamedBag = {
    tasks,
    machines,
    times: timesOf(
      works,
      types.map(({ speed }) => speed),
      parameters.affinity ?? 0,
      context.random,
    ),
    taskNames: works.map((work, type) => `${type + 1}: ${formatDuration(work)}`),
    machineNames: types.map(({ name }) => name),
    order: typeOf,
  };
  const sources = [
    slice.sources.jobs,
    slice.sources.cpu,
    ...timeSources(tasks.length, parameters.affinity),
    table.source,
  ];
  return { bag, types, sources, longestJob: most / (max(types, ({ speed }) => speed) ?? 1) };
}

/** A caveat for a makespan that is possible only because jobs are averaged within a type. */
export const longestJobCaveat = (longestJob: number, makespan: number) =>
  longestJob > 1.001 * makespan
    ? [
        `With its own work, and not its type's mean, the largest job alone would take ${formatDuration(longestJob)} on the fastest machine.`,
      ]
    : [];

export const isMatrix = (dataset: Jobs) => !isJobTrace(dataset);

/** Each task and each machine is a type of its own. */
export function bagOfMatrix({ jobs: matrix }: TrialContext) {
  const columns = matrix.names().filter((name) => /^machine\d+$/.test(name));
  const ids = matrix.numbers("task");
  if (matrix.count === 0) throw new InputError("The rules leave no tasks. Loosen or remove one.");
  if (matrix.count * columns.length > MOST_CELLS)
    throw new InputError(
      `The matrix has ${counted(matrix.count * columns.length, "time")}, and the limit is ${formatNumber(MOST_CELLS)}. Keep fewer tasks with a rule.`,
    );
  const order = range(matrix.count);
  const times = order.map((task) =>
    columns.map((name) => matrix.numbers(name)[task]).map((time) => (time >= 0 ? time : Infinity)),
  );
  const unrunnable = times.findIndex((row) => !row.some(Number.isFinite));
  if (unrunnable >= 0)
    throw new InputError(
      `Task ${ids[unrunnable]} has no time on any machine, so no schedule exists. Give it one, or leave it out with a rule.`,
    );
  const bag: NamedBag = {
    tasks: order.map(() => 1),
    machines: columns.map(() => 1),
    times,
    taskNames: order.map((task) => `Task ${ids[task]}`),
    machineNames: columns.map((_, machine) => `Machine ${machine}`),
    order: Int32Array.from(order),
  };
  const detail = `from the matrix of ${counted(order.length, "task")} on ${counted(columns.length, "machine")}, taken as seconds; an empty or negative time means that the task cannot run on that machine`;
  return { bag, longestJob: 0, sources: [fromTrace(matrix, "Execution times", detail)] };
}
