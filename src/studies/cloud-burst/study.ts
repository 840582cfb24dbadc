import { least, max, mean, quantile, range } from "d3-array";
import type { Input } from "../../contracts/analysis";
import { cached } from "../../math/cache";
import { seededRandom } from "../../math/random";
import { counted, formatDuration, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import type { LaneInterval } from "../charts/lanes";
import { Timelines } from "../charts/timelines";
import type { Outcome, Policy } from "../frame/scores";
import { runEachPolicy, type Study } from "../frame/study";
import { shareText } from "../frame/words";
import { type Burst, burstOf } from "./burst";
import type { Assumptions, MetricId } from "./declaration";
import { type Choice, type Detail, explain, PHASES, tablesOf } from "./figures";
import { type Cloud, simulate } from "./simulation";
import { suitabilityOf, VERDICTS } from "./suitability";

const FLEET_FACTORS = [0.5, 1, 2, 4];
const SPOT_SHARES = [0, 0.5, 1];
const MOST_REPEATS_PER_POINT = 20;
const LIFE_CYCLE_BINS = 120;

/** The log's own schedule, if it has the waits. */
function recordedOf({ slice, waits, deadline }: Burst): Outcome<MetricId> | undefined {
  if (waits.some(Number.isNaN)) return undefined;
  const responses = waits.map((wait, i) => wait + slice.runtime[i]);
  const makespan = max(responses, (response, i) => slice.submit[i] + response) ?? NaN;
  const unknown = { cost: NaN, restarts: NaN, useful: NaN, lost: NaN, overhead: NaN, idle: NaN };
  return {
    policy: { id: "recorded", name: "As recorded", role: "baseline" },
    metrics: {
      ...unknown,
      makespan,
      onTime: Number(makespan <= deadline),
      meanResponse: mean(responses) ?? NaN,
    },
  };
}

/**
 * Simulates one fleet size and spot share: statistics over the repeats, and the first repeat's
 * timeline.
 */
function choiceOf({ jobs, deadline }: Burst, cloud: Cloud, seed: number, repeats: number): Choice {
  const runs = range(cloud.spotShare > 0 ? repeats : 1).map((repeat) =>
    simulate(jobs, cloud, seededRandom(seed + repeat)),
  );
  const spreadOf = (key: "cost" | "makespan") => ({
    mean: mean(runs, (run) => run[key]) ?? NaN,
    low: quantile(runs, 0.05, (run) => run[key]) ?? NaN,
    high: quantile(runs, 0.95, (run) => run[key]) ?? NaN,
  });
  const end = runs[0].closed + cloud.tearDown;
  const phases = new Timelines(PHASES.length, end, LIFE_CYCLE_BINS);
  const stays: LaneInterval[] = [];
  simulate(jobs, cloud, seededRandom(seed), {
    onInterval: (phase, from, to, cores) =>
      phases.add(
        PHASES.findIndex(({ id }) => id === phase),
        from,
        to,
        cores,
      ),
    onAttempt({ name }, lanes, from, to, isInterrupted) {
      for (const lane of lanes) stays.push({ lane, from, to, kind: Number(isInterrupted), name });
    },
  });
  return {
    fleet: cloud.fleet,
    spotShare: cloud.spotShare,
    cost: spreadOf("cost"),
    makespan: spreadOf("makespan"),
    onTime: mean(runs, ({ makespan }) => Number(makespan <= deadline)) ?? NaN,
    course: { phases: phases.lines, stays, lastEnd: runs[0].makespan, end },
  };
}

const marketOf = ({ spotShare }: Choice) =>
  spotShare === 1 ? "on spot" : `with ${spotShare > 0 ? shareText(spotShare) : "none"} on spot`;

/** The cheapest of the other clusters that costs no more than the chosen one, and is more often on time. */
function adviceOf({ choices, own }: Detail): string[] {
  const { cost, onTime } = choices[own];
  const better = least(
    choices.filter((each) => each.cost.mean <= cost.mean && each.onTime > onTime),
    (each) => each.cost.mean,
  );
  return better
    ? [
        `Up to ${counted(better.fleet, "instance")} ${marketOf(better)} would do better: they cost ${formatNumber(better.cost.mean)}, and meet the deadline in ${shareText(better.onTime)} of the repeats.`,
      ]
    : [];
}

// Only the interruptions differ from repeat to repeat.
const sharedBurst = cached((jobs: Jobs, inputs: Input[], parameters: Assumptions) =>
  burstOf({ jobs, inputs }, parameters),
);
const uninterrupted = cached((jobs: Jobs, inputs: Input[], parameters: Assumptions, cloud: Cloud) =>
  simulate(sharedBurst(jobs, inputs, parameters).jobs, cloud, seededRandom(0)),
);

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen(data, parameters) {
    const { cloud, deadline } = burstOf(data, parameters);
    return { fleet: cloud.fleet, deadline };
  },

  trial(context, parameters) {
    const { seed, repeats, jobs: trace, inputs } = context;
    const burst = sharedBurst(trace, inputs, parameters);
    const { jobs, cloud, deadline, slice } = burst;
    const recorded = recordedOf(burst);
    const alwaysOnUntil =
      recorded?.metrics.makespan ?? max(slice.submit, (time, i) => time + slice.runtime[i]);
    const policies: (Policy & { cloud: Cloud })[] = [
      { id: "spot", name: "Spot", role: "method", cloud },
      { id: "on-demand", name: "On demand", role: "baseline", cloud: { ...cloud, spotShare: 0 } },
      {
        id: "always-on",
        name: "Always on",
        role: "baseline",
        cloud: {
          ...cloud,
          spotShare: 0,
          setUp: 0,
          boot: 0,
          tearDown: 0,
          launches: Infinity,
          alwaysOnUntil,
        },
      },
    ];
    const outcomes = runEachPolicy(policies, context, (policy) => {
      const { ends, closed, ...run } =
        policy.cloud.spotShare > 0
          ? simulate(jobs, policy.cloud, context.random)
          : uninterrupted(trace, inputs, parameters, policy.cloud);
      return { metrics: { ...run, onTime: Number(run.makespan <= deadline) } };
    });

    function detail(): Detail {
      const fleets = new Set(
        FLEET_FACTORS.map((factor) => Math.max(burst.fewest, Math.round(factor * cloud.fleet))),
      );
      const shares = [...new Set([...SPOT_SHARES, cloud.spotShare])].sort((a, b) => a - b);
      const each = Math.min(repeats, MOST_REPEATS_PER_POINT);
      const isConfigured = ({ fleet, spotShare }: Pick<Cloud, "fleet" | "spotShare">) =>
        fleet === cloud.fleet && spotShare === cloud.spotShare;
      const choices = shares.flatMap((spotShare) =>
        Array.from(fleets, (fleet) => {
          const other = { ...cloud, fleet, spotShare };
          return choiceOf(burst, other, seed, isConfigured(other) ? repeats : each);
        }),
      );
      const own = choices.findIndex(isConfigured);
      return { deadline, choices, own, repeats: each, suitability: suitabilityOf(burst) };
    }
    return {
      outcomes: [...outcomes, ...(recorded ? [recorded] : [])],
      sources: burst.sources,
      detail,
    };
  },

  answer({ scores, detail }) {
    const { deadline, suitability, choices, own } = detail;
    const unknown = suitability.some(({ wait }) => Number.isNaN(wait))
      ? ", counting unknown waits as zero"
      : "";
    const [spot, onDemand, home] = VERDICTS.map(
      (name) => suitability.filter(({ verdict }) => verdict === name).length,
    );
    const meets = scores.mean("onTime", "on-demand") > 0 ? "meets" : "misses";
    const sentence = `On demand, ${counted(suitability.length, "job costs", "jobs cost")} ${scores.text("cost", "on-demand")} and ${suitability.length > 1 ? "take" : "takes"} ${scores.text("makespan", "on-demand")} on up to ${counted(choices[own].fleet, "instance")}.`;
    const more = [
      `That ${meets} a deadline of ${formatDuration(deadline)}. At the assumed spot price and rate of interruptions, they cost ${scores.text("cost")} ${marketOf(choices[own])}, and meet it in ${scores.text("onTime")} of the repeats.`,
      ...adviceOf(detail),
      `Of the ${counted(suitability.length, "job")} taken one by one, ${counted(spot, "suits", "suit")} spot instances, ${formatNumber(onDemand)} only on-demand instances, and ${counted(home, "is", "are")} better at home${unknown}.`,
    ];
    return { sentence, chart: "cost", more };
  },

  tables: tablesOf,

  explain,
};
