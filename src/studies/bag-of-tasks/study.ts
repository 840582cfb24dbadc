import { least, range, rollups, shuffler, sum } from "d3-array";
import type { Input } from "../../contracts/analysis";
import { cached } from "../../math/cache";
import { HOUR } from "../../math/calendar";
import { seededRandom } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { valuesFigure } from "../charts/bars";
import type { Policy } from "../frame/scores";
import type { Study } from "../frame/study";
import { jobOf } from "./bag";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain, type Plan, tablesOf } from "./figures";
import { type FrontPoint, frontsOf, scorerFor } from "./fronts";
import { Monitor } from "./monitoring";
import { leastCost, type Packing } from "./packing";
import { fromSample, type Pulled, pull } from "./pulling";
import { sampleBag, samplingOf } from "./sampling";

const POINTS_OF_THE_BOUND = 60;

// These are the same in every repeat.
const sharedJob = cached((jobs: Jobs, inputs: Input[], parameters: Assumptions) =>
  jobOf({ jobs, inputs }, parameters),
);
const sharedFronts = cached((...given: Parameters<typeof sharedJob>) =>
  frontsOf(sharedJob(...given).job),
);

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const { random } = context;
    const { budget = Infinity } = parameters;
    const { job, limit, requested, typeNames, nameOf, sources } = sharedJob(
      context.jobs,
      context.inputs,
      parameters,
    );
    const fronts = sharedFronts(context.jobs, context.inputs, parameters);
    const { works, machines } = job;
    const scoreOf = scorerFor(fronts.whole, parameters);
    const pickFrom = (front: Packing[]) =>
      least(
        front.filter(({ cost }) => cost <= budget + 1e-9),
        scoreOf,
      );
    const pick = pickFrom(fronts.whole);
    if (!pick)
      throw new InputError(
        `No schedule was found within a budget of ${formatNumber(budget)}: the cheapest costs ${formatNumber(fronts.whole.at(-1)?.cost ?? NaN)}. Raise \`budget\`, or add private machines.`,
      );

    const sample = sampleBag(works, limit, parameters, parameters.sample, random);
    const rest = shuffler(random)(
      range(works.length).filter((task) => !sample.tasks.includes(task)),
    );
    const sampled = pull(
      job,
      [...sample.tasks, ...rest],
      pick.makespan,
      fromSample(sample.tasks, sample.mean),
      sample.tasks.length,
    );
    const monitor = new Monitor(works, requested);
    const monitored = pull(job, range(works.length), pick.makespan, monitor, 1);
    const entries: [id: string, name: string, Policy["role"], FrontPoint | undefined][] = [
      ["pick", "Both packings", "method", pick],
      ["first-fit", "First fit only", "variant", pickFrom(fronts.firstFit)],
      ["subset-sum", "Subset sum only", "variant", pickFrom(fronts.subsetSum)],
      ["sampled", "Unknown, sampled", "variant", sampled],
      ["monitored", "Unknown, monitored", "variant", monitored],
      ["private", "Private only", "baseline", fronts.own[0]],
      ["cheapest", "Plus cheapest type", "baseline", pickFrom(fronts.cheapest)],
      ["fastest", "Plus fastest type", "baseline", pickFrom(fronts.fastest)],
    ];
    const boundAt = (makespan: number) => leastCost(sum(works), machines, makespan);
    const outcomes = entries.flatMap(([id, name, role, point]) => {
      if (!point) return [];
      const { makespan, cost } = point;
      // Policies that do not know the run times cannot keep to a budget, so they get no score under
      // one.
      const isScored = budget === Infinity || (point !== sampled && point !== monitored);
      return {
        policy: { id, name, role },
        metrics: {
          score: isScored ? scoreOf(point) : NaN,
          makespan,
          cost,
          lowerBound: boundAt(makespan),
        },
      };
    });

    function planOf({ makespan, cost }: FrontPoint, runs: Pulled["runs"]): Plan {
      const used = [...new Set(runs.map(({ machine }) => machine))].sort((a, b) => a - b);
      const stays = runs.map(({ machine, task, from, to }) => ({
        lane: used.indexOf(machine),
        from,
        to,
        kind: machines[machine].type,
        name: nameOf(task),
      }));
      return { makespan, cost, bound: boundAt(makespan), stays };
    }
    const runsOf = (packing: Packing) =>
      packing.machines.flatMap(({ machine, tasks }) => {
        let to = 0;
        return tasks.map((task) => {
          const from = to;
          to += works[task] / machine.speed;
          return { machine: machines.indexOf(machine), task, from, to };
        });
      });
    function detail(): Detail {
      const { whole } = fronts;
      const [from, to] = [whole[0].makespan, whole[whole.length - 1].makespan];
      return {
        typeNames,
        tasks: works.length,
        front: whole.map((packing) => planOf(packing, runsOf(packing))),
        pick: whole.indexOf(pick as Packing),
        unknown: [planOf(sampled, sampled.runs), planOf(monitored, monitored.runs)],
        bound: range(POINTS_OF_THE_BOUND + 1)
          .map((i) => from * (to / from) ** (i / POINTS_OF_THE_BOUND))
          .map((x) => ({ x, y: boundAt(x) })),
        sampling: samplingOf(works, limit, parameters, sample, seededRandom(context.seed)),
        trusted: rollups(
          monitor.trusted,
          ({ length }) => length,
          (name) => name,
        ),
      };
    }
    return { outcomes, sources, detail };
  },

  answer({ scores, clock, detail: { front, tasks }, parameters }) {
    const slowest = front[front.length - 1];
    const prices = scores.policies.flatMap(({ id, name, colour }) => {
      const saved = (slowest.makespan - scores.mean("makespan", id)) / HOUR;
      const value = Math.max(0, scores.mean("cost", id) - slowest.cost) / saved;
      return saved > 1e-9 ? { id, name, colour, value } : [];
    });
    const price = prices.find(({ id }) => id === scores.method.id);
    const [from, to] = [scores.format("makespan", slowest.makespan), scores.text("makespan")];
    const isOver = (id: string) => scores.mean("cost", id) > (parameters.budget ?? Infinity);
    const achieved = (id: string) =>
      `${scores.text("makespan", id)} at ${scores.text("cost", id)}${isOver(id) ? " (over the budget)" : ""}`;
    const more = [
      ...(scores.mean("lowerBound") > 0
        ? [
            `That is ${scores.text("cost")} in all, and no schedule that fast can cost less than ${scores.text("lowerBound")}.`,
          ]
        : []),
      `With the run times unknown and that makespan as the aim, sampling achieves ${achieved("sampled")}, and monitoring ${achieved("monitored")}.`,
    ];
    const bag = counted(tasks, "task");
    if (!price)
      return {
        sentence: `The cheapest schedule of the ${bag} is the one to choose, and takes ${to}.`,
        chart: "makespan",
        more,
      };
    const caption = {
      id: "hour-price",
      title: "Cost of each hour saved",
      hint: "Against the cheapest schedule; lower is better",
    };
    return {
      sentence: `Each hour saved costs ${formatNumber(price.value)}, when ${bag} on ${counted(parameters.own, "private machine")} ${tasks > 1 ? "are" : "is"} sped up from ${from} to ${to}.`,
      chart: valuesFigure(
        caption,
        clock,
        { x: { label: caption.title, unit: "number" }, y: "Policy" },
        prices,
      ),
      more,
    };
  },

  tables: tablesOf,

  explain,
};
