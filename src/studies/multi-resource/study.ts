import { greatest, groups, mean, sum } from "d3-array";
import { counted, listed } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { shareText } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { idleFigure, idleIn, idleTable } from "./idle";
import { CPU, type Task } from "./model";
import { baselines, stageWise } from "./policies";
import { simulate } from "./simulation";
import { sizedSlice } from "./sizes";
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

/** In a finding, a resource whose use is not recorded has no figures. */
function unrecordedIn(jobs: Jobs) {
  const recorded = idleIn(jobs).map(({ id }) => id);
  const lacks = (id: "cores" | "memory") => recorded.length > 0 && !recorded.includes(id);
  return {
    ...(lacks("cores") && { utilisation: NaN, cpuWaste: NaN }),
    ...(lacks("memory") && { memoryUtilisation: NaN, memoryWaste: NaN }),
  };
}

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen({ jobs }, parameters) {
    const { cpu, memory, gpus } = sizedSlice(jobs, parameters);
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
      return { ...result, metrics: { ...result.ledger.metrics, ...unrecordedIn(context.jobs) } };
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

  answer({ scores, jobs, detail, parameters: { servers, load } }) {
    const { id, name } = scores.best("meanResponse", "baseline") ?? scores.method;
    const slowing = scores.mean("contention") - 1;
    const at = load > 0 ? ` at an offered load of ${shareText(load)}` : "";
    const replay = `In a replay of ${counted(detail.tasks, "job")} on ${counted(servers, "server")}${at}, stage-wise allocation ${scores.effect("meanResponse", id)} against ${name}, and contention ${slowing > NEGLIGIBLE ? `adds ${shareText(slowing)} to run times` : "is negligible"}.`;
    const [first, ...others] = idleIn(jobs);
    if (!first)
      return {
        sentence: `Fixed allocations leave ${scores.text("cpuWaste", id)} of the reserved CPU idle, against ${scores.text("cpuWaste")} with stage-wise allocation.`,
        chart: "cpuWaste",
        more: [replay],
      };
    const rest = others.map(({ idle, name }) => `${shareText(idle)} of the ${name}`);
    return {
      sentence: `Fixed allocations left ${shareText(first.idle)} of the reserved ${first.name} idle, over the ${counted(first.count, "job that records its", "jobs that record their")} use.`,
      chart: idleFigure(jobs),
      more: [...(rest.length > 0 ? [`They left ${listed.format(rest)} idle.`] : []), replay],
    };
  },

  tables: ({ jobs }) => (idleIn(jobs).length > 0 ? [idleTable(jobs)] : []),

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
