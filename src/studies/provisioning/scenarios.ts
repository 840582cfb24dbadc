import { min, range, shuffler } from "d3-array";
import { cached } from "../../math/cache";
import { DAY, HOUR } from "../../math/calendar";
import { logNormalDraws, seededRandom } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { timeSources, timesOf, workTypes } from "../allocation/bag";
import { type Source, synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { fromTrace, wholeOf } from "../inputs/slice";
import { tableOf } from "../inputs/table-rows";
import { MACHINES } from "../inputs/tables";
import type { Assumptions } from "./declaration";
import type { Market, Scenario } from "./program";

const [FEWEST_DAYS, PERIODS_OF_A_SHORT_LOG] = [10, 20];
const MOST_PERIODS = 1_000_000;
const MOST_VARIABLES = 50_000;

export function defaultPeriod(jobs: Jobs): number {
  const span = wholeOf(jobs).submit.at(-1) ?? 0;
  return span >= FEWEST_DAYS * DAY ? DAY : Math.max(1, Math.floor(span / PERIODS_OF_A_SHORT_LOG));
}

/** The tasks per hour of each type, in each whole period. */
const ratesOf = cached((jobs: Jobs, types: number, period: number) => {
  const slice = wholeOf(jobs);
  const span = slice.submit.at(-1) ?? 0;
  const periods = Math.floor(span / period);
  if (periods < 2 || periods > MOST_PERIODS)
    throw new InputError(
      `The submissions span ${formatDuration(span)}, or ${counted(periods, "period")} of ${formatDuration(period)}. The study needs from 2 to ${formatNumber(MOST_PERIODS)} periods, to plan on some and score on others. Change \`period\`, or load a longer log.`,
    );
  const { typeOf, works } = workTypes(slice, types);
  const rates = range(periods).map(() => works.map(() => 0));
  for (const [job, time] of slice.submit.entries())
    if (time < periods * period) rates[Math.floor(time / period)][typeOf[job]] += HOUR / period;
  return { rates, works: works.map((seconds) => seconds / HOUR), sources: slice.sources };
});

export function scenariosOf(context: TrialContext, parameters: Assumptions) {
  const { jobs, random } = context;
  const { period = defaultPeriod(jobs), types, affinity = 0, noise: spread = 0 } = parameters;
  const table = tableOf(MACHINES, context, parameters, [
    ...(parameters.limits === "table" ? (["count"] as const) : []),
    ...(["speed", "idle", "busy", "price", "failures"] as const),
  ]);
  const { rows } = table;
  const log = ratesOf(jobs, types, period);
  // The machines are the same in every repeat, so that the repeats' fleets can be compared.
  const hours = timesOf(
    log.works,
    rows.map(({ speed }) => speed),
    affinity,
    seededRandom(-context.seed),
  );
  const machines = rows.map(({ price, idle, failures, count }) => ({
    rent: price * parameters.prices,
    idle: idle / 1000,
    failures,
    limit: parameters.limits === "table" ? count : Infinity,
  }));
  if (rows.every(({ price }) => price === 0))
    throw new InputError(
      "Rewards are set against rents, and every machine type is free. Give one a price.",
    );
  const cheapestRent = (times: number[]) =>
    min(times, (time, j) => time * rows[j].price || NaN) ?? 0;
  const market: Market = {
    machines,
    works: log.works,
    rewards: hours.map((times) => parameters.reward * cheapestRent(times)),
    electricity: parameters.electricity,
    caps: { rent: parameters.budget, power: parameters.powerCap, failures: parameters.failureCap },
  };

  const shuffle = shuffler(random);
  const all = range(log.rates.length);
  const half = all.length >> 1;
  const isLater = parameters.holdOut === "later";
  const planned = shuffle(isLater ? all.slice(0, half) : [...all]).slice(
    0,
    Math.min(parameters.scenarios, half),
  );
  const others = isLater ? all.slice(half) : all.filter((day) => !planned.includes(day));
  const scored = shuffle(others).slice(0, parameters.testDays);
  const variables = Math.max(planned.length, scored.length) * hours.length * rows.length;
  if (variables > MOST_VARIABLES)
    throw new InputError(
      `Days times task types times machine types come to ${formatNumber(variables)}, and the limit is ${formatNumber(MOST_VARIABLES)}. Take fewer of one.`,
    );
  const noise = logNormalDraws(random, 0, spread);
  const scenarioOf = (day: number): Scenario => ({
    rates: log.rates[day],
    hours: hours.map((row) => row.map((time) => time * noise())),
    busy: hours.map(() => rows.map(({ idle, busy }) => Math.max(idle, busy * noise()) / 1000)),
  });

  const sources: Source[] = [
    log.sources.jobs,
    fromTrace(
      jobs,
      "Arrival rates",
      `of ${counted(all.length, "period")} of ${formatDuration(period)}, of which ${planned.length} are drawn to plan on and ${scored.length} ${isLater ? "later ones" : "others"} to score on`,
    ),
    ...timeSources(hours.length, affinity),
    ...(spread > 0 ? [synthetic("Run times and power", "vary at random from day to day")] : []),
    table.source,
  ];
  return {
    market,
    planning: planned.map(scenarioOf),
    scoring: scored.map(scenarioOf),
    names: rows.map(({ name }) => name),
    sources,
  };
}
