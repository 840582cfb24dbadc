import { range, sum } from "d3-array";
import { columnsOf } from "../../figures/table";
import { HOUR } from "../../math/calendar";
import { sortOrder } from "../../math/order";
import { cellAt } from "../../trace/columns";
import { InputError } from "../../trace/errors";
import { counted, formatNumber, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { Policy } from "../frame/scores";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { numbersIn } from "../inputs/lists";
import { fromTrace, jobName, wholeOf } from "../inputs/slice";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { ESTIMATES, finishOf, makespanOf, split, type Worker } from "./split";

const FEWEST_CHARTED = 12;
const MOST_SIZES = 24;

const SPLITS: (Policy & { id: keyof typeof ESTIMATES })[] = [
  { id: "earliest-finish", name: "Earliest finish", role: "method" },
  { id: "by-speed", name: "By speed", role: "baseline" },
  { id: "equal", name: "Equal split", role: "baseline" },
];

function chosenJob(jobs: Jobs, id?: string) {
  const slice = wholeOf(jobs);
  const works = slice.runtime.map((seconds, task) => seconds * slice.cpu[task]);
  const task =
    id === undefined
      ? sortOrder(works)[works.length >> 1]
      : slice.rows.findIndex((row) => String(cellAt(jobs.find("id"), row)) === id);
  if (task < 0)
    throw new InputError(`No job with the id ${id} has a run time and a size. Choose another job.`);
  const which = id === undefined ? `, the median of ${counted(works.length, "job")}` : "";
  const detail = `${jobName(slice, task)}, with ${formatNumber(works[task] / HOUR)} core-hours${which}`;
  return { work: works[task], source: fromTrace(jobs, "Work", detail) };
}

/** Returns a function that builds the first `count` workers. */
function workersFor(blockWork: number, parameters: Assumptions) {
  const listOf = (
    name: "speeds" | "bandwidths" | "delays" | "limits",
    wanted: string,
    isValid: (value: number) => boolean,
  ) => {
    const all = numbersIn(name, parameters[name], `${wanted}, joined by commas`, (each) =>
      each.every(isValid),
    );
    return (i: number) => all[i % all.length];
  };
  const listedSpeed = listOf("speeds", "numbers above 0", (value) => value > 0);
  const speed = (i: number) => listedSpeed(i) ** parameters.inequality;
  const bandwidth = listOf("bandwidths", "numbers above 0", (value) => value > 0);
  const delay = listOf("delays", "seconds", (value) => value >= 0);
  const limit = listOf("limits", "whole numbers", (value) => Number.isInteger(value) && value >= 0);
  return (count: number) =>
    range(count).map(
      (i): Worker => ({
        speed: speed(i),
        compute: blockWork / speed(i),
        transfer: (blockWork * parameters.transfer) / bandwidth(i),
        delay: delay(i),
        limit: limit(i) || Infinity,
      }),
    );
}

const roomOf = (workers: Worker[]) => sum(workers, ({ limit }) => limit);

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const { blocks } = parameters;
    const { work, source } = chosenJob(context.jobs, parameters.job);
    const first = workersFor(work / blocks, parameters);
    const workers = first(parameters.workers);
    if (roomOf(workers) < blocks)
      throw new InputError(
        `The job does not fit: it has ${counted(blocks, "block")}, and the workers' memory holds ${formatNumber(roomOf(workers))}. Raise \`limits\`, or add workers.`,
      );
    const outcomes = runEachPolicy(SPLITS, context, ({ id }) => {
      const held = split(blocks, workers, ESTIMATES[id]);
      const makespan = makespanOf(workers, held);
      const busy = sum(workers, (worker, i) => finishOf(worker, held[i]));
      const idle = Math.max(0, 1 - busy / makespan / workers.length);
      return { held, belief: ESTIMATES[id], metrics: { makespan, idle } };
    });
    function detail(): Detail {
      const most = Math.max(FEWEST_CHARTED, workers.length);
      const pools = range(1, most + 1, Math.ceil(most / MOST_SIZES))
        .map(first)
        .filter((pool) => roomOf(pool) >= blocks);
      const runs = byPolicy(outcomes, ({ held, belief }) => ({
        held,
        scaling: pools.map((pool) => ({
          x: pool.length,
          y: makespanOf(pool, split(blocks, pool, belief)),
        })),
      }));
      return { workers, runs };
    }
    return { outcomes, sources: [source], detail };
  },

  answer({ scores, detail }) {
    const { held } = detail.runs[scores.method.id];
    const shares =
      held.length > 6
        ? `${Math.min(...held)} to ${Math.max(...held)}`
        : listed.format(held.map(formatNumber));
    return {
      sentence: `With ${shares} blocks the workers finish in ${scores.versus("makespan", "by-speed", "when split by speed alone")}.`,
      chart: "makespan",
      more: [
        `Compared with an equal split, it ${scores.effect("makespan", "equal")}. No split of these blocks is quicker. The trace sets only how long a block takes.`,
      ],
    };
  },

  tables: ({ detail: { workers, runs }, scores, clock }) => [
    {
      id: "blocks",
      title: "Blocks per worker",
      clock,
      columns: [
        ...columnsOf({
          worker: ["Worker", "count"],
          speed: ["Speed", "number"],
          compute: ["Compute time per block", "duration"],
          transfer: ["Transfer time per block", "duration"],
        }),
        ...scores.policies.map(({ id, name }) => ({
          key: id,
          label: name,
          unit: "count" as const,
        })),
      ],
      rows: workers.map(({ speed, compute, transfer }, i) => ({
        worker: i + 1,
        speed,
        compute,
        transfer,
        ...Object.fromEntries(scores.policies.map(({ id }) => [id, runs[id].held[i]])),
      })),
    },
  ],

  explain,
};
