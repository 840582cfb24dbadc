import { max, sum } from "d3-array";
import { columnsOf } from "../../figures/table";
import type { Rule } from "../allocation/heuristics";
import type { Policy } from "../frame/scores";
import { assumed, synthetic } from "../frame/sources";
import { byPolicy, runEachPolicy, type Study, type TrialContext } from "../frame/study";
import { sharesOf } from "../inputs/resources";
import { arrivalsOf, jobName, runtimesOf, type Slice, sliceOf } from "../inputs/slice";
import { backgroundsOf } from "./backgrounds";
import { type Assumptions, FORECASTERS, type MetricId, RULES } from "./declaration";
import { type Detail, explain } from "./figures";
import { type ForecastSettings, Host } from "./host";
import { type Dispatcher, dispatch, metricsOf, simplePicks, type Task } from "./simulation";

/** Where the log has no memory, tasks ask for up to this many MiB. */
const MOST_SYNTHETIC_MEMORY = 4096;
const HOST_OVER_LARGEST_TASK = 2.5;
const LAST_READING = "last-reading";

const entriesOf = <Key extends string>(names: Record<Key, string>) =>
  Object.entries(names) as [Key, string][];

const forecasting = (settings: ForecastSettings) => ({
  forecastFor: (host: Host, now: number) => host.forecastAt(now, settings),
});

function dispatchersFor(
  parameters: Assumptions,
  { random }: TrialContext,
): (Policy & Dispatcher)[] {
  const [forecast, reading] = [
    forecasting(parameters),
    forecasting({ ...parameters, forecaster: "last" }),
  ];
  const picks = simplePicks(random);
  const role = "baseline";
  return [
    ...entriesOf(RULES).map(([rule, name]) => ({
      id: rule,
      name: `${name} forecast`,
      role: rule === parameters.rule ? ("method" as const) : ("variant" as const),
      rule,
      ...forecast,
    })),
    {
      id: "load-only",
      name: "MCT, load only",
      role: "variant",
      rule: "mct",
      forecastFor: (host, now) => ({
        secondsFor: forecast.forecastFor(host, now).secondsFor,
        peakWithin: reading.forecastFor(host, now).peakWithin,
      }),
    },
    { id: LAST_READING, name: "MCT last reading", role, rule: "mct", ...reading },
    { id: "olb", name: "OLB", role, pick: picks.soonestFree, ...reading },
    { id: "met", name: "MET", role, pick: picks.quickest, ...reading },
    { id: "round-robin", name: "Round robin", role, pick: picks.roundRobin, ...reading },
    { id: "random", name: "Random", role, pick: picks.random, ...reading },
    {
      id: "true-load",
      name: "MCT true load",
      role: "ideal",
      rule: "mct",
      forecastFor: (host, now) => host.perfectForecastAt(now),
    },
  ];
}

const defaultHostMemory = ({ memory }: Slice) =>
  HOST_OVER_LARGEST_TASK * (memory ? (max(memory) ?? 0) : MOST_SYNTHETIC_MEMORY);

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen: ({ jobs }, parameters) => ({ hostMemory: defaultHostMemory(sliceOf(jobs, parameters)) }),

  trial(context, parameters) {
    const slice = sliceOf(context.jobs, parameters);
    const { backgrounds, sources, isMadeUp } = backgroundsOf(
      context,
      parameters,
      slice.memory !== undefined,
    );
    const drawMemory = () => (isMadeUp ? Math.ceil(context.random() * MOST_SYNTHETIC_MEMORY) : 0);
    const memory = sharesOf(slice, {
      name: "memory",
      holder: "host",
      parameter: "hostMemory",
      unit: slice.memory ? slice.memoryUnit : "mebibytes",
      requests: slice.memory ?? slice.cpu.map(drawMemory),
      capacity: parameters.hostMemory ?? defaultHostMemory(slice),
    });
    // Each repeat starts at a different point in every series.
    const hosts = backgrounds.map(
      (background, i, { length }) =>
        new Host(
          background,
          1 + ((parameters.speeds - 1) * i) / Math.max(1, length - 1),
          (1 + context.random()) / 3,
        ),
    );
    const { runtime, source: runtimes } = runtimesOf(slice, parameters.length);
    const { submit, source: arrivals } = arrivalsOf(
      slice,
      { runtime, size: runtime.map(() => 1) },
      parameters.load * sum(hosts, ({ rate }) => rate),
    );
    const tasks = Array.from(
      runtime,
      (work, i): Task => ({ work, submit: submit[i], memory: memory[i] }),
    );
    const simulate = (dispatcher: Dispatcher) => {
      const placements = dispatch(tasks, hosts, dispatcher, parameters);
      return { placements, metrics: metricsOf(placements) };
    };
    const outcomes = runEachPolicy(dispatchersFor(parameters, context), context, simulate);
    const unknownMemory = isMadeUp
      ? synthetic("Memory", "up to 4 GiB a task")
      : assumed("Memory", "the tasks take none, as the log does not record it");
    return {
      outcomes,
      sources: [
        slice.sources.jobs,
        ...sources,
        slice.sources.memory ?? unknownMemory,
        runtimes,
        arrivals,
      ],
      detail() {
        const names = new Map(tasks.map((task, i) => [task, jobName(slice, i)]));
        const pairs = (rule: Rule) =>
          entriesOf(FORECASTERS).map(([forecaster, name]) => ({
            rule: RULES[rule],
            forecast: name,
            ...simulate({ rule, ...forecasting({ ...parameters, forecaster }) }).metrics,
          }));
        return {
          loads: hosts.map(({ background: { step, load }, first }) => ({
            step,
            load: load.slice(first),
          })),
          byForecast: entriesOf(RULES).flatMap(([rule]) => pairs(rule)),
          stays: byPolicy(outcomes, ({ placements }) =>
            placements.map(({ task, host, start, end, isViolation }) => ({
              lane: host,
              from: start,
              to: end,
              kind: Number(isViolation),
              name: names.get(task) ?? "",
            })),
          ),
        };
      },
    };
  },

  answer({ scores }) {
    const effect = (subject: string) =>
      scores.effect("meanResponse", LAST_READING, { own: subject });
    const hasViolations = scores.policies.some(({ id }) => scores.mean("violations", id) > 0);
    return {
      sentence: `Choosing hosts by forecast gives a mean response time of ${scores.versus("meanResponse", LAST_READING, "by the last reading")}.`,
      chart: "meanResponse",
      more: [
        `Knowing the future ${effect("true-load")}.`,
        ...(hasViolations
          ? [
              `Forecasting ${scores.effect("violations", LAST_READING, { what: "memory violations" })}.`,
              `Avoiding a host that is short of memory costs time, while a violation costs none in this model: forecasting the load alone ${effect("load-only")}.`,
            ]
          : []),
      ],
    };
  },

  tables: ({ detail, scores, clock }) => [
    {
      id: "forecasts",
      title: "Results by rule and forecast",
      hint: "In the first repeat",
      clock,
      sortable: true,
      columns: [
        ...columnsOf({ rule: ["Rule", "text"], forecast: ["Forecast", "text"] }),
        ...scores.columns,
      ],
      rows: detail.byForecast,
    },
  ],

  explain,
};
