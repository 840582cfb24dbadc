import { greatest, groups, mean, sum } from "d3-array";
import { listed } from "../../trace/format";
import { isSynthetic } from "../frame/sources";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { shareText } from "../frame/words";
import { sliceOf } from "../inputs/slice";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { CPU, type Task } from "./model";
import { baselines, stageWise } from "./policies";
import { simulate } from "./simulation";
import { resourcesOf } from "./sizes";
import type { ClassHistory } from "./stages";
import { tasksOf } from "./tasks";

const NEGLIGIBLE = 0.0005;

const schedulersFor = (parameters: Assumptions) => [
  stageWise({ id: "stage-wise", name: "Stage-wise", role: "method" }, parameters),
  stageWise({ id: "one-stage", name: "One stage", role: "variant" }, { ...parameters, stages: 1 }),
  stageWise(
    { id: "no-over-allocation", name: "No over-allocation", role: "variant" },
    { ...parameters, overAllocation: 1 },
  ),
  ...baselines(parameters.knob),
];

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen({ jobs }, parameters) {
    const { cpu, memory, gpus } = resourcesOf(sliceOf(jobs, parameters), parameters);
    return {
      serverCpu: cpu.capacity,
      serverMemory: memory?.capacity,
      serverGpus: gpus?.capacity,
    };
  },

  trial(context, parameters) {
    const { tasks, users, ...inputs } = tasksOf(context, parameters);
    const outcomes = runEachPolicy(schedulersFor(parameters), context, (scheduler, onProgress) => {
      const result = simulate(tasks, parameters.servers, scheduler, onProgress);
      return { ...result, metrics: result.ledger.metrics };
    });
    const [{ ledger, histories }] = outcomes;
    return {
      outcomes,
      ...inputs,
      detail: () => ({
        window: ledger.window,
        tasks: tasks.length,
        users: ledger.chartedUsers.map((user) => `${users.field ?? "user"} ${users.names[user]}`),
        example: exampleOf(tasks, histories, parameters),
        runs: byPolicy(outcomes, ({ ledger: { serverLines, shareLines } }) => ({
          serverLines,
          shareLines,
        })),
      }),
    };
  },

  answer({ scores, sources }) {
    const { id, name } = scores.best("meanResponse", "baseline") ?? scores.method;
    const [cpu, memory] = ["CPU use", "Memory use"].map((input) => isSynthetic(sources, input));
    const madeUp = listed.format([...(cpu ? ["CPU"] : []), ...(memory ? ["memory"] : [])]);
    const slowing = scores.mean("contention") - 1;
    return [
      `${madeUp ? `With synthetic profiles of ${madeUp} use, fixed` : "Fixed"} allocations leave ${scores.text("cpuWaste", id)} of the reserved CPU and ${scores.text("memoryWaste", id)} of the reserved memory idle, and stage-wise allocation ${scores.effect("meanResponse", id)}.`,
      `The baseline is ${name}. With stage-wise allocation, ${scores.text("cpuWaste")} and ${scores.text("memoryWaste")} stay idle, and contention ${slowing > NEGLIGIBLE ? `adds ${shareText(slowing)} to run times` : "is negligible"}.`,
    ];
  },

  explain,
};

/** The stages of the class that leaves the most CPU idle, as shares of its request. */
function exampleOf(tasks: Task[], histories: ClassHistory[], { stages, margin }: Assumptions) {
  const classes = groups(tasks, ({ kind }) => kind).flatMap(([kind, all]) =>
    histories[kind].estimate ? [all] : [],
  );
  const saving = ([{ kind, request }]: Task[]) =>
    request[CPU] - (mean(histories[kind].estimate?.[CPU] ?? []) ?? 0);
  const wasteful = greatest(classes, (all) => saving(all) * sum(all, ({ runtime }) => runtime));
  if (!wasteful) return undefined;
  const [{ kind, request }] = wasteful;
  const { ends, levels } = histories[kind].plan(stages, margin);
  return {
    tasks: wasteful.length,
    estimate: (histories[kind].estimate?.[CPU] ?? []).map((use) => use / request[CPU]),
    ends: ends.map((end) => end / ends[ends.length - 1]),
    levels: levels.map((level) => level[CPU] / request[CPU]),
  };
}
