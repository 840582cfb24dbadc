import { z } from "../../trace/zod";
import { TASK_TYPES } from "../allocation/parameters";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { ownColumns } from "../inputs/needs";
import {
  alteration,
  amount,
  assumption,
  cap,
  choice,
  count,
  electricity,
  prices,
  SLICE_FIELDS,
} from "../inputs/parameters";
import { MACHINES } from "../inputs/tables";

const assumptions = {
  scenarios: assumption(
    count(30, 500),
    "Days to plan on",
    "The number of days drawn at random as scenarios, up to half of the log's days.",
    {
      sweep: "2, 5, 10, 20, 40",
    },
  ),
  testDays: assumption(
    count(50, 2000),
    "Days to score on",
    "The most days used for evaluation. None of them is used for planning.",
  ),
  holdOut: choice(
    { random: "Any others", later: "Later ones" },
    "random",
    "Score on",
    "Which days are held out for evaluation. With later days, planning sees only the first half of the log.",
  ),
  period: assumption(
    z.number().min(1).optional(),
    "Length of a day",
    "If unset, a day, or a twentieth of a log that is shorter than ten days.",
    { unit: "duration" },
  ),
  ...TASK_TYPES,
  noise: alteration(
    assumption(
      amount(0.2, 3),
      "Uncertainty",
      "The standard deviation of the logarithm of run times and power, from day to day.",
      {
        sweep: "0, 0.1, 0.2, 0.4, 0.8",
      },
    ),
  ),
  reward: assumption(
    amount(3, 1000),
    "Reward",
    "What a task earns, as a multiple of its cheapest rent above 0 at the table's own prices.",
    {
      unit: "ratio",
      sweep: "1.5, 2, 3, 5, 10",
    },
  ),
  prices,
  electricity,
  limits: choice(
    { none: "Any number", table: "As in the table" },
    "none",
    "Machines on offer",
    "Whether each type's number in the table is the most that can be rented.",
  ),
  budget: cap("Hourly rent limit", "A cap on the fleet's total hourly rent."),
  powerCap: cap("Power limit (kW)", "A cap on the fleet's mean power over all days."),
  failureCap: cap("Yearly failure limit", "A cap on the fleet's total failure rate."),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  profit: { label: "Profit per hour", unit: "number", better: "higher" },
  unserved: { label: "Work unserved", unit: "share", better: "lower" },
  machines: { label: "Machines", unit: "number" },
  reward: { label: "Reward per hour", unit: "number" },
  rent: { label: "Rent per hour", unit: "number", better: "lower" },
  power: { label: "Mean power (kW)", unit: "number" },
  failures: { label: "Failures per year", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const provisioning = declareStudy({
  id: "provisioning",
  title: "Renting under uncertainty",
  question: "Which machines should be rented when demand is uncertain?",
  heading: "planning",
  after: "Tarplee's stochastic programs",
  own: "this formulation and its scenarios. It is a model of throughput, and says nothing of waits",
  method: (jobs) =>
    `chose a fleet by a two-stage linear program on some days of ${jobs}, and scored it on others`,
  tables: [MACHINES],
  solves: true,
  needs: [ownColumns(MACHINES, ["price"], "rents")],
  reads: SLICE_FIELDS,
  assumptions,
  repeats: 3,
  metrics,
  judgedBy: ["profit", "unserved", "rent"],
});
