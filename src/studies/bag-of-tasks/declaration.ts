import { z } from "../../trace/zod";
import { declareStudy, type ParametersOf } from "../frame/declare";
import type { Metric } from "../frame/scores";
import { OWN_PRICES } from "../inputs/needs";
import {
  alteration,
  assumption,
  cap,
  count,
  length,
  prices,
  SLICE_FIELDS,
  share,
  slice,
} from "../inputs/parameters";
import { INSTANCES } from "../inputs/tables";

const { jobs, position } = slice(300, 5000);
const fraction = (defaultValue: number, label: string, help: string, sweep: string) =>
  assumption(z.number().min(0.01).max(0.9).default(defaultValue), label, help, {
    unit: "share",
    sweep,
  });

const assumptions = {
  user: assumption(
    z.string().optional(),
    "User",
    "The user whose single-processor jobs form the bag. If unset, the user with the most work in such jobs.",
    {
      takes: "a user's name",
    },
  ),
  jobs,
  position,
  length: alteration(length(0)),
  preference: assumption(
    share(0.5),
    "Weight of time",
    "The weight of makespan relative to cost, after each is scaled from 0 to 1 along the Pareto front.",
    {
      unit: "share",
      sweep: "0.1, 0.3, 0.5, 0.7, 0.9",
    },
  ),
  budget: cap("Budget", "If set, the fastest schedule within this cost is chosen."),
  own: assumption(
    z.int().min(0).max(1000).default(8),
    "Private machines",
    "The number of machines that you own. They cost nothing, and have speed 1.",
  ),
  most: assumption(
    count(20, 500),
    "Public machines",
    "The most that can be rented of each instance type. Each core is a machine, at its share of the price.",
  ),
  prices,
  billing: assumption(
    z.number().min(1).default(3600),
    "Billing period",
    "Every period that is started is paid for in full.",
    {
      unit: "duration",
      sweep: "1min, 10min, 30min, 1h, 2h",
    },
  ),
  sample: assumption(
    count(30, 5000),
    "Sample",
    "The most tasks that are run to learn the mean run time.",
    { sweep: "3, 10, 30, 100" },
  ),
  error: fraction(
    0.1,
    "Sampling error",
    "The relative error allowed in the AA (approximation algorithm) estimate of the mean run time.",
    "0.05, 0.1, 0.2, 0.5",
  ),
  risk: fraction(
    0.05,
    "Sampling risk",
    "The accepted probability that the estimate exceeds that error.",
    "0.01, 0.05, 0.2",
  ),
};
export type Assumptions = ParametersOf<typeof assumptions>;

const metrics = {
  score: { label: "Weighted score", unit: "number", better: "lower" },
  makespan: { label: "Makespan", unit: "duration", better: "lower" },
  cost: { label: "Cost", unit: "number", better: "lower" },
  lowerBound: { label: "Lower bound on cost at that makespan", unit: "number" },
} satisfies Record<string, Metric>;
export type MetricId = keyof typeof metrics;

export const bagOfTasks = declareStudy({
  id: "bag-of-tasks",
  title: "A bag on a hybrid cloud",
  question: "What does each hour saved cost, when a bag of tasks can spill into a public cloud?",
  heading: "planning",
  after: "HoseinyFarahabady, Lee and Zomaya",
  others: "The AA estimator follows Dagum, Karp, Luby and Ross.",
  own: "the procedures for packing, sampling and monitoring",
  method: (jobs) =>
    `packed one user's single-processor jobs, of ${jobs}, onto private and rented machines for a range of deadlines`,
  tables: [INSTANCES],
  needs: [OWN_PRICES],
  reads: [...SLICE_FIELDS, "user", "requestedTime"],
  addedReads: ["gpus"],
  assumptions,
  repeats: 10,
  metrics,
  judgedBy: ["score", "makespan", "cost"],
});
