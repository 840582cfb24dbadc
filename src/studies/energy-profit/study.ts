import { greatest, range } from "d3-array";
import { HOUR } from "../../math/calendar";
import { InputError } from "../../trace/errors";
import { formatNumber } from "../../trace/format";
import { bagOfTrace, longestJobCaveat } from "../allocation/bag";
import { byRule, type Schedule, scheduleOf } from "../allocation/schedule";
import { timetableOf } from "../allocation/timetable";
import { frontOf } from "../charts/fronts";
import type { Outcome, Policy } from "../frame/scores";
import type { Study, TrialContext } from "../frame/study";
import { shareText } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain, frontTable } from "./figures";
import {
  blendAt,
  energyOf,
  idlePowerOf,
  leastAddedEnergy,
  type Powers,
  Programs,
  type Vertex,
} from "./programs";

const BLENDS = 20;
/** Rounding adds energy, so a budget is also tried this much tighter. */
const MARGINS = [0, 0.002, 0.005, 0.01, 0.02];
const MOST_TASKS_BY_RULE = 100_000;

/** Seconds and kilowatt-hours, with any pause that the power cap needs. */
interface OperatingPoint {
  schedule: Schedule;
  makespan: number;
  energy: number;
}

function modelOf(context: TrialContext, parameters: Assumptions) {
  const { bag, types, sources, longestJob } = bagOfTrace(context, parameters, ["idle", "busy"]);
  const invalid = types.find(({ idle, busy }) => idle > busy);
  if (invalid)
    throw new InputError(
      `${invalid.name} draws ${invalid.idle} W idle, and only ${invalid.busy} W busy. Correct one in the machine types.`,
    );
  const perSecond = (watts: number) => watts / 1000 / HOUR;
  const powers: Powers = {
    idle: types.map(({ idle }) => perSecond(idle)),
    busy: bag.tasks.map(() => types.map(({ busy }) => perSecond(busy))),
  };
  const idle = idlePowerOf(bag, powers);
  const cap = (parameters.powerCap ?? Infinity) / HOUR;
  function operating(schedule: Schedule): OperatingPoint {
    const { makespan, amounts } = schedule;
    const energy = energyOf(bag, powers, amounts, makespan);
    const pause = Math.max(0, (energy - cap * makespan) / (cap - idle) || 0);
    return { schedule, makespan: makespan + pause, energy: energy + pause * idle };
  }
  return {
    bag,
    powers,
    sources,
    longestJob,
    operating,
    idle,
    cap,
    programs: new Programs(bag, powers, context.solve),
  };
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters, given) {
    const { electricity: price, powerCap = Infinity } = parameters;
    const { bag, powers, sources, longestJob, operating, idle, cap, programs } = modelOf(
      context,
      parameters,
    );
    const roundedPoints = ({ amounts, makespan }: Omit<Vertex, "energy">) =>
      [Infinity, makespan].map((ceiling) => operating(scheduleOf(bag, amounts, ceiling)));
    const bound = programs.front;
    const [fastest, thriftiest] = [bound[0], bound[bound.length - 1]];
    const revenue = parameters.markUp * given.electricity * thriftiest.energy;
    const best = cap > idle ? programs.mostProfitable(revenue, price, cap) : undefined;
    if (!best)
      throw new InputError(
        `The machines draw ${formatNumber(idle * HOUR)} kW when idle, which leaves nothing for work under a cap of ${formatNumber(powerCap)} kW. Raise \`powerCap\`, or use fewer machines.`,
      );

    const blends = range(1, BLENDS + 1).map((i) =>
      blendAt(
        bound,
        fastest.makespan + ((thriftiest.makespan - fastest.makespan) * i) / (BLENDS + 1),
      ),
    );
    const rounded = [...bound, ...(best.vertex ? [best.vertex] : []), ...blends].flatMap(
      roundedPoints,
    );
    const frontIn = (all: OperatingPoint[]) =>
      frontOf(
        all,
        ({ makespan }) => makespan,
        ({ energy }) => energy,
      );
    const ends = frontIn(rounded);
    const { budget = (ends[0].energy + ends[ends.length - 1].energy) / 2 } = parameters;
    const tighter = MARGINS.map((margin) => budget * (1 - margin))
      .filter((energy) => energy > thriftiest.energy && energy < fastest.energy)
      .flatMap((energy) => roundedPoints(programs.least(1, 0, { energy })));
    const front = frontIn([...rounded, ...tighter]);
    const withinBudget = front.find(({ energy }) => energy <= budget);
    if (!withinBudget)
      throw new InputError(
        `No schedule was found within ${formatNumber(budget)} kWh. The least-energy schedule takes ${formatNumber(front[front.length - 1].energy)} kWh, and none can take under ${formatNumber(thriftiest.energy)}. Raise \`budget\`.`,
      );

    function metricsOf(point?: OperatingPoint): Record<MetricId, number> {
      const profitBound = HOUR * (best?.bound ?? NaN);
      if (!point)
        return {
          profit: -price * idle * HOUR,
          makespan: NaN,
          energy: NaN,
          power: idle * HOUR,
          profitBound,
        };
      const { makespan, energy } = point;
      return {
        profit: (HOUR * (revenue - price * energy)) / makespan,
        makespan,
        energy,
        power: (HOUR * energy) / makespan,
        profitBound,
      };
    }
    const mostProfitableOf = (points: OperatingPoint[]) =>
      greatest([...points, undefined], (point) => metricsOf(point).profit);
    const bestOnFront = mostProfitableOf(front);
    // Idle machines draw power in any case. So at a loss, a slower schedule that is off the front
    // can lose less per hour, by adding less energy to that idle draw.
    const profitable =
      metricsOf(bestOnFront).profit >= 0
        ? bestOnFront
        : mostProfitableOf([
            ...front,
            ...rounded,
            operating(scheduleOf(bag, leastAddedEnergy(bag, powers))),
          ]);
    const offFront = profitable && !front.includes(profitable) ? profitable : undefined;
    const outcome = (
      id: string,
      name: string,
      role: Policy["role"],
      point?: OperatingPoint,
    ): Outcome<MetricId> => ({
      policy: { id, name, role },
      metrics: metricsOf(point),
    });
    const minMin =
      bag.order.length <= MOST_TASKS_BY_RULE
        ? operating(byRule("min-min", bag, bag.order))
        : undefined;
    const drawn = ({ schedule, ...place }: OperatingPoint) => ({
      ...timetableOf(schedule, bag),
      ...place,
    });
    return {
      outcomes: [
        outcome("profit", "Most profitable", "method", profitable),
        outcome("budget", "Within the budget", "variant", withinBudget),
        outcome("fastest", "Fastest", "baseline", front[0]),
        outcome("thriftiest", "Least energy", "baseline", front[front.length - 1]),
        ...(minMin ? [outcome("min-min", "Min-min", "baseline", minMin)] : []),
      ],
      sources: [
        ...sources,
        {
          input: "Revenue of a bag",
          standing: "assumed",
          detail: `${formatNumber(revenue)}, held fixed in a sweep of the electricity price`,
        },
      ],
      detail: () => ({
        longestJob,
        leastEnergy: thriftiest.energy,
        bound: bound.map(({ makespan, energy }) => ({ makespan, energy })),
        front: front.map(drawn),
        profitable: profitable ? front.indexOf(profitable) : -1,
        withinBudget: front.indexOf(withinBudget),
        minMin: minMin && drawn(minMin),
        offFront: offFront && drawn(offFront),
      }),
    };
  },

  answer({ scores, parameters, detail }) {
    const ratioOf = (metric: MetricId) =>
      scores.mean(metric, "fastest") / scores.mean(metric, "thriftiest");
    const hasChoice = ratioOf("makespan") < 1;
    const trade = hasChoice
      ? `${shareText(ratioOf("energy") - 1)} more than the most frugal, and takes ${shareText(1 - ratioOf("makespan"))} less time`
      : "which is also the least";
    const sentence = `The fastest schedule uses ${scores.text("energy", "fastest")}, ${trade}.`;
    const earning = Number.isNaN(scores.mean("makespan"))
      ? "no schedule earns more than leaving the machines idle"
      : `the most profitable takes ${scores.text("makespan")} and ${scores.text("energy")}`;
    const within =
      parameters.budget === undefined
        ? "a budget halfway between the two"
        : `${formatNumber(parameters.budget)} kWh`;
    const more = [
      `At the assumed revenue, ${earning}.`,
      ...longestJobCaveat(detail.longestJob, scores.mean("makespan", "fastest")),
      `The profit is ${scores.text("profit")} per hour, and its upper bound is ${scores.text("profitBound")}.`,
      ...(hasChoice || parameters.budget !== undefined
        ? [`Within ${within}, the shortest makespan is ${scores.text("makespan", "budget")}.`]
        : []),
    ];
    return { sentence, chart: "energy", more };
  },

  tables: (outcome) => [frontTable(outcome)],

  explain,
};
