import { DAY } from "../../math/calendar";
import { RECORDED_USE_FIELDS } from "../../trace/recorded-use";
import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { ownValues, seriesOf } from "../inputs/needs";
import {
  amount,
  assumption,
  count,
  length,
  SLICE_FIELDS,
  share,
  slice,
  usageSeries,
} from "../inputs/parameters";

const interference = (defaultValue: number, between: string) =>
  assumption(
    amount(defaultValue, 10),
    `Interference, ${between}`,
    "The extra share of CPU that a virtual machine needs per full host of demand from such neighbours.",
  );

const assumptions = {
  ...slice(600),
  length: length(7200),
  machines: assumption(
    count(60, 5000),
    "Virtual machines",
    "How many jobs run at once on average, or the most stretches that are cut from series.",
  ),
  period: assumption(
    z
      .number()
      .min(600)
      .max(100 * DAY)
      .default(DAY),
    "Period",
    "How long each stretch of a series lasts.",
    { unit: "duration" },
  ),
  size: assumption(
    z.number().min(0.01).max(0.95).default(0.6),
    "Full size",
    "The share of a host taken by a series at full use, or by each of the widest tenth of the jobs. It is lowered if the mean job would take over 40% of this size.",
    { unit: "share", sweep: "0.2, 0.4, 0.6, 0.8, 0.95" },
  ),
  memory: assumption(
    share(0.25),
    "Largest memory",
    "The share of a host that the largest machine's memory takes, where memory is known.",
    { unit: "share" },
  ),
  network: assumption(
    share(0.3),
    "Network-bound",
    "The share of the virtual machines that are network-bound.",
    {
      unit: "share",
      sweep: "0, 0.25, 0.5, 0.75, 1",
    },
  ),
  cpuInterference: interference(0.1, "CPU"),
  networkInterference: interference(0.4, "network"),
  mixedInterference: interference(0.2, "mixed"),
  noise: assumption(
    amount(0.1, 10),
    "Measurement noise",
    "The standard deviation of the error in a measured slowdown.",
    {
      sweep: "0, 0.05, 0.1, 0.2, 0.4",
    },
  ),
  fill: assumption(
    z.number().min(0.1).max(1).default(0.95),
    "Fill",
    "How full a placement may make a host.",
    { unit: "share", sweep: "0.6, 0.7, 0.8, 0.9, 0.95, 1" },
  ),
  tolerance: assumption(
    share(0.05),
    "Tolerance",
    "The loss of performance in one step above which a virtual machine's service level is violated.",
    { unit: "share" },
  ),
  spare: assumption(
    amount(0.5, 10),
    "Spare hosts",
    "The fleet holds the peak demand and this share more.",
    { unit: "share" },
  ),
  idlePower: assumption(
    amount(175),
    "Idle power (W)",
    "The power of a host that is on but idle. A host that is off draws none.",
  ),
  busyPower: assumption(
    amount(75),
    "Busy power (W)",
    "The power that full use adds to the idle power.",
  ),
  step: assumption(z.number().min(1).default(60), "Control step", "The time between decisions.", {
    unit: "duration",
  }),
  pause: assumption(amount(10), "Migration pause", "How long a machine stops when it moves.", {
    unit: "duration",
    sweep: "0, 2, 10, 30, 60",
  }),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  energy: { label: "Energy (kWh)", unit: "number", better: "lower" },
  violations: { label: "SLA violation rate", unit: "share", better: "lower" },
  performance: { label: "Mean performance", unit: "share" },
  hostsOn: { label: "Mean active hosts", unit: "number" },
  migrations: { label: "Migrations", unit: "number", better: "lower" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const consolidation = declareStudy({
  id: "consolidation",
  title: "Consolidation",
  question: "How much energy does interference-aware placement save within service levels?",
  heading: "sharing",
  takes: ["jobs", "series"],
  after: "Sampaio, Barbosa and Prodan's PIASA",
  own: "every formula. The coefficients of interference and the powers are assumptions",
  method: () =>
    "placed virtual machines on hosts, with and without an estimate of how they slow one another",
  beside: usageSeries("Series of CPU use, each of which becomes virtual machines"),
  needs: [
    seriesOf("CPU use"),
    ownValues(
      assumptions,
      ["cpuInterference", "networkInterference", "mixedInterference"],
      "interference figures",
    ),
    ownValues(assumptions, ["idlePower", "busyPower"], "power figures"),
  ],
  reads: SLICE_FIELDS,
  addedReads: RECORDED_USE_FIELDS,
  assumptions,
  repeats: 5,
  metrics,
  judgedBy: ["violations", "energy", "migrations"],
});
