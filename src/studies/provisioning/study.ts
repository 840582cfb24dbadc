import { greatest, mean, sum } from "d3-array";
import type { Solve } from "../../math/linear-program";
import { formatNumber, listed } from "../../trace/format";
import type { Policy } from "../frame/scores";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain, fleetsTable } from "./figures";
import {
  type Capped,
  type Day,
  type Market,
  meanOf,
  meanScenario,
  operate,
  type Scenario,
  wholeFleet,
} from "./program";
import { defaultPeriod, scenariosOf } from "./scenarios";

const SHARES_OF_A_CAP = [0.2, 0.4, 0.6, 0.8];

/** `plansFor` gives the scenarios for which a planner optimises its fleet. */
const PLANNERS: (Policy & { plansFor?(days: Scenario[], market: Market): Scenario[] })[] = [
  { id: "stochastic", name: "For every day", role: "method", plansFor: (days) => days },
  {
    id: "mean",
    name: "For the mean day",
    role: "baseline",
    plansFor: (days) => [meanScenario(days)],
  },
  {
    id: "peak",
    name: "For the peak day",
    role: "baseline",
    plansFor(days, { works }) {
      const { rates } =
        greatest(days, (day) => sum(day.rates, (rate, i) => rate * works[i])) ?? days[0];
      return [{ ...meanScenario(days), rates }];
    },
  },
  { id: "foresight", name: "Knowing each day", role: "ideal" },
];

const fleetOf = (days: Day[]) =>
  days[0].fleet.map((_, j) => mean(days, ({ fleet }) => fleet[j]) ?? 0);

function metricsOf(days: Day[]): Record<MetricId, number> {
  return {
    profit: meanOf(days, "profit"),
    unserved: Math.max(0, 1 - meanOf(days, "served") / meanOf(days, "demand")),
    machines: sum(fleetOf(days)),
    reward: meanOf(days, "reward"),
    rent: meanOf(days, "rent"),
    power: meanOf(days, "power"),
    failures: meanOf(days, "failures"),
  };
}

/** The best fractional fleets under ever tighter caps of each kind. */
function tradeOffsOf(planning: Scenario[], market: Market, solve: Solve): Detail["tradeOffs"] {
  const free = operate(planning, market, solve);
  const curveOf = (key: Capped) =>
    [
      ...SHARES_OF_A_CAP.map((share) =>
        operate(
          planning,
          { ...market, caps: { ...market.caps, [key]: share * meanOf(free, key) } },
          solve,
        ),
      ),
      free,
    ].map((days) => ({ ...metricsOf(days), fleet: fleetOf(days) }));
  return { rent: curveOf("rent"), power: curveOf("power"), failures: curveOf("failures") };
}

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen: ({ jobs }) => ({ period: defaultPeriod(jobs) }),

  trial(context, parameters) {
    const { solve } = context;
    const { market, planning, scoring, names, sources } = scenariosOf(context, parameters);
    const outcomes = runEachPolicy(PLANNERS, context, ({ plansFor: heeds }) => {
      const fixed = heeds && wholeFleet(heeds(planning, market), market, solve);
      const days = operate(scoring, market, solve, { fixed, foresight: !fixed });
      return { days, metrics: metricsOf(days) };
    });
    return {
      outcomes,
      sources,
      detail: () => ({
        names,
        runs: byPolicy(outcomes, ({ days }) => ({ days, fleet: fleetOf(days) })),
        tradeOffs: tradeOffsOf(planning, market, solve),
      }),
    };
  },

  answer({ scores, parameters, detail: { names, runs } }) {
    const { fleet } = runs[scores.method.id];
    const rented = names.flatMap((name, j) =>
      fleet[j] > 0 ? `${formatNumber(fleet[j])} ${name}` : [],
    );
    const profitOf = (id: string) => scores.text("profit", id);
    const profit = scores.mean("profit");
    const whose =
      scores.repeats > 1
        ? `These are means of ${scores.repeats} draws of the days to plan on. The first draw's fleet has ${formatNumber(sum(fleet))}:`
        : "The fleet is";
    return {
      sentence: `If a task earns ${formatNumber(parameters.reward)} times its rent, the best number of machines to rent is ${scores.text("machines")}.`,
      chart: "machines",
      more: [
        scores.mean("machines") > 0
          ? `On days not used for planning, that ${profit < 0 ? "loses" : "earns"} ${formatNumber(Math.abs(profit))} per hour, and leaves ${scores.text("unserved")} of the work unserved.`
          : "Within these rewards and caps, no whole machine earns its rent and power.",
        ...(rented.length > 0 ? [`${whose} ${listed.format(rented)}.`] : []),
        `Planning for the mean day earns ${profitOf("mean")}, for the peak ${profitOf("peak")}, and knowing each day in advance ${profitOf("foresight")}.`,
      ],
    };
  },

  tables: (outcome) => [fleetsTable(outcome)],

  explain,
};
