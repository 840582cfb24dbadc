import { sum } from "d3-array";
import { columnsOf } from "../../figures/table";
import type { Solve } from "../../math/linear-program";
import { seededRandom } from "../../math/random";
import { counted, formatNumber } from "../../trace/format";
import { type Bag, bagOfMatrix, bagOfTrace, isMatrix, longestJobCaveat } from "../allocation/bag";
import type { Rule } from "../allocation/heuristics";
import { BAG } from "../allocation/parameters";
import { longestTaskOf, relax } from "../allocation/relaxation";
import { byRule, scheduleOf } from "../allocation/schedule";
import { timetableOf } from "../allocation/timetable";
import type { Policy } from "../frame/scores";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { withoutRoundingError } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { bestSchedule } from "./polish";

const MOST_TASKS_BY_RULE = 5000;
/** In exchanges evaluated. Local search gains most on a matrix, where every task is its own type. */
const EFFORT = { matrix: 4e7, types: 1e6 };
const SIZES = [1000, 3000, 10_000, 30_000, 100_000];

const POLICIES: (Policy & { rule?: Rule })[] = [
  { id: "polished", name: "Rounded, polished", role: "method" },
  { id: "rounded", name: "Rounded only", role: "variant" },
  { id: "min-min", name: "Min-min", role: "baseline", rule: "min-min" },
  { id: "max-min", name: "Max-min", role: "baseline", rule: "max-min" },
  { id: "mct", name: "MCT", role: "baseline", rule: "mct" },
];

const gapOf = (makespan: number, bound: number) =>
  withoutRoundingError(Math.max(0, makespan / bound - 1));

/** The gap before polishing, for bags of several sizes with the same mix of types. */
function growthOf(bag: Bag, solve: Solve): Detail["growth"] {
  return SIZES.map((size) => {
    const tasks = bag.tasks.map((count) => Math.ceil((count * size) / sum(bag.tasks)));
    const { bound, amounts } = relax({ ...bag, tasks }, solve);
    const { makespan } = scheduleOf({ ...bag, tasks }, amounts);
    return { tasks: sum(tasks), gap: gapOf(makespan, bound) };
  });
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const ofMatrix = isMatrix(context.jobs);
    const { bag, sources, longestJob } = ofMatrix
      ? bagOfMatrix(context)
      : bagOfTrace(context, parameters);
    const { bound, amounts, weights } = relax(bag, context.solve);
    const longestTask = longestTaskOf(bag);
    const floor = Math.max(bound, longestTask);
    const cells = bag.tasks.length * bag.machines.length;
    // The search has its own generator, so that a matrix does not count as a random model.
    const search = {
      bound,
      weights,
      effort:
        parameters.effort * (ofMatrix ? EFFORT.matrix * Math.min(1, cells / 2000) : EFFORT.types),
      random: seededRandom(context.seed),
    };
    const policies = POLICIES.filter(({ rule }) => !rule || bag.order.length <= MOST_TASKS_BY_RULE);
    const outcomes = runEachPolicy(policies, context, ({ rule, role }) => {
      const byProgram = () =>
        role === "method" ? bestSchedule(bag, amounts, search) : scheduleOf(bag, amounts);
      const schedule = rule ? byRule(rule, bag, bag.order) : byProgram();
      const { makespan } = schedule;
      return {
        schedule,
        metrics: { makespan, gap: gapOf(makespan, floor), lowerBound: bound, longestTask },
      };
    });
    const [{ schedule }] = outcomes;
    const ids = context.jobs.numbers("task");
    const assignment = () =>
      schedule.held
        .flatMap((counts, machine) =>
          Array.from(counts.keys(), (task) => ({ task: ids[task], machine })),
        )
        .sort((a, b) => a.task - b.task);
    return {
      outcomes,
      sources,
      unused: ofMatrix ? [...Object.keys(BAG), "machines", "repeats"] : [],
      detail: () => ({
        bound: floor,
        longestJob,
        tasks: bag.order.length,
        timetables: byPolicy(outcomes, (each) => timetableOf(each.schedule, bag)),
        growth: ofMatrix ? [] : growthOf(bag, context.solve),
        assignment: ofMatrix ? assignment() : undefined,
      }),
    };
  },

  answer({ scores, detail: { tasks, assignment, longestJob } }) {
    const exactly = (metric: MetricId) =>
      assignment
        ? `${formatNumber(scores.mean(metric))} (${scores.text(metric)})`
        : scores.text(metric);
    const quality =
      scores.mean("gap") > 0
        ? `at most ${scores.text("gap")} above the optimum`
        : "which is the optimum";
    const sentence = `${assignment ? "The" : "Averaged within their types, the"} ${counted(tasks, "task")} can finish in ${exactly("makespan")}, ${quality}.`;
    const more = [
      ...longestJobCaveat(longestJob, scores.mean("makespan")),
      scores.mean("longestTask") > scores.mean("lowerBound")
        ? `No schedule ends before its longest task does, which takes ${exactly("longestTask")}.`
        : `No schedule ends before ${exactly("lowerBound")}.`,
      ...(tasks > MOST_TASKS_BY_RULE
        ? [
            `The baselines are left out, as they take at most ${counted(MOST_TASKS_BY_RULE, "task")}.`,
          ]
        : []),
    ];
    return { sentence, chart: "makespan", more };
  },

  tables: ({ detail: { assignment }, clock }) =>
    assignment
      ? [
          {
            id: "assignment",
            title: "Assignment",
            hint: "Tasks and machines are numbered from 0",
            clock,
            sortable: true,
            columns: columnsOf({
              task: ["Task", "identifier"],
              machine: ["Machine", "identifier"],
            }),
            rows: assignment,
          },
        ]
      : [],

  explain,
};
