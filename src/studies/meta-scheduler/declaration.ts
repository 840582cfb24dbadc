import { RUNNING_TIME } from "../../contracts/references";
import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import { MAPPING_HEURISTICS } from "../frame/references";
import type { Metric } from "../frame/scores";
import { seriesOf } from "../inputs/needs";
import {
  alteration,
  amount,
  assumption,
  choice,
  count,
  length,
  load,
  SLICE_FIELDS,
  share,
  slice,
  usageSeries,
} from "../inputs/parameters";

export const RULES = {
  mct: "MCT",
  "min-min": "Min-min",
  "max-min": "Max-min",
  sufferage: "Sufferage",
};
export const FORECASTERS = {
  autoregression: "Autoregression",
  mean: "Window mean",
  last: "Last reading",
};

const assumptions = {
  ...slice(300),
  load: load(0.3, "The tasks' work, as a share of what the hosts have to spare."),
  length: length(600),
  hosts: assumption(count(8, 200), "Hosts", "Each runs its tasks one at a time."),
  rule: choice(
    RULES,
    "mct",
    "Rule",
    "The mapping heuristic that is compared with the baselines. The other three are shown too.",
  ),
  forecaster: choice(
    FORECASTERS,
    "autoregression",
    "Forecast",
    "How each host's load and memory are forecast.",
  ),
  caution: assumption(
    amount(0, 5),
    "Caution",
    "How many standard deviations above its forecast the load is taken to be. 1.96 is the upper end of a 95% interval.",
    { sweep: "0, 0.5, 1, 1.5, 2" },
  ),
  confidence: assumption(
    z.number().min(0.5).max(0.999).default(0.95),
    "Confidence",
    "The confidence level of the upper bound on a host's memory use.",
    { unit: "share", sweep: "0.5, 0.8, 0.9, 0.95, 0.99" },
  ),
  batch: assumption(
    z.number().min(1).default(60),
    "Batch interval",
    "The time between batches under min-min, max-min and sufferage.",
    {
      unit: "duration",
      sweep: "10, 1min, 5min, 15min, 1h",
    },
  ),
  patience: assumption(
    amount(3600, 86_400),
    "Patience",
    "A task that no host has had memory for in this long is placed regardless.",
    { unit: "duration" },
  ),
  speeds: assumption(
    z.number().min(1).max(1000).default(1),
    "Fastest host",
    "Its speed relative to the slowest host. The others lie evenly between.",
    { unit: "ratio", sweep: "1, 1.5, 2, 3, 5" },
  ),
  background: alteration(
    assumption(
      amount(1, 100),
      "Background load",
      "The loads are scaled by one factor to this mean, in competing tasks; 0 keeps them as they are.",
      { sweep: "0.5, 0.75, 1, 1.5, 2" },
    ),
  ),
  backgroundMemory: assumption(
    share(0.5),
    "Background memory",
    "Each host's memory in use is scaled to this mean share of its own.",
    { unit: "share" },
  ),
  hostMemory: assumption(
    z.number().positive().optional(),
    "Memory of a host",
    "In the log's unit, or MiB where it has no memory. If unset, 2.5 times the largest task's.",
  ),
  persistence: assumption(
    amount(0.8, 0.999),
    "Persistence",
    "The autocorrelation of a synthetic load's noise at a lag of five minutes.",
    { sweep: "0, 0.5, 0.8, 0.95, 0.99" },
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  meanResponse: { label: "Mean response time", unit: "duration", better: "lower" },
  p95Response: { label: "95th percentile response time", unit: "duration" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  violations: { label: "Memory violations", unit: "number", better: "lower" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const metaScheduler = declareStudy({
  id: "meta-scheduler",
  title: "Forecasts for choosing hosts",
  question: "Do load and memory forecasts choose better hosts than current readings?",
  heading: "sharing",
  after: "Adzigogov, Soldatos and Polymenakos's EMPEROR",
  others: "The rules follow Maheswaran et al., and the running times follow Dinda.",
  own: "the coupling of those rules to the forecasts, and the test of memory",
  method: (jobs) =>
    `sent a slice of ${jobs} to shared hosts, chosen by forecasts of their load and memory or by simpler rules`,
  cites: [MAPPING_HEURISTICS, RUNNING_TIME],
  beside: usageSeries("Series of load or CPU use, and perhaps memory, for the hosts' background"),
  needs: [seriesOf("host load")],
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["meanResponse", "violations"],
});
