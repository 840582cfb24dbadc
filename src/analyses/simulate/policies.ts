import type { Variant } from "../../contracts/analysis";
import { methodChoice } from "../../contracts/own-methods";
import { parameter } from "../../contracts/parameters";
import { EASY, type Reference, SLURM } from "../../contracts/references";
import { PREDICTOR_IDS } from "../../engines/prediction/ids";
import { easy, fcfs } from "../../engines/scheduling/policies/backfilling";
import { conservative } from "../../engines/scheduling/policies/conservative";
import { deadline } from "../../engines/scheduling/policies/deadline";
import { ORDERS } from "../../engines/scheduling/policies/formula";
import { hybrid } from "../../engines/scheduling/policies/hybrid";
import type { Estimate, Policy } from "../../engines/scheduling/policies/policy";
import { DAY } from "../../math/calendar";
import { type CodePath, describeOwn, isPath } from "../../trace/method-names";
import { z } from "../../trace/zod";

export const estimates = methodChoice<Estimate>("predictor", [
  "exact",
  ...PREDICTOR_IDS,
]).optional();
const AN_ORDER = `${Object.keys(ORDERS).join(", ")}, or an expression`;

const QUEUE = {
  order: parameter(z.string().optional(), {
    label: "Queue order",
    refusedElsewhere: true,
    takes: AN_ORDER,
    suggestions: Object.keys(ORDERS),
    help: "The job with the lowest value goes first. Ties go by arrival.",
  }),
  backfill: parameter(z.string().optional(), {
    label: "Backfill order",
    refusedElsewhere: true,
    takes: "the same values as order",
    suggestions: Object.keys(ORDERS),
    help: "The order in which jobs are tried for backfilling. If unset, the queue order.",
  }),
  orderEstimate: parameter(estimates, {
    label: "Estimate for orders",
    refusedElsewhere: true,
    shown: "on request",
    help: "The source of the variable estimate in the queue and backfill orders. If unset, the estimate that the scheduler plans with.",
  }),
  ageing: parameter(z.number().min(0).optional(), {
    label: "Ageing",
    refusedElsewhere: true,
    unit: "duration",
    help: "Jobs that have waited longer than this go to the front, oldest first. 0 turns it off.",
  }),
  patience: parameter(z.number().min(0).optional(), {
    label: "Patience",
    refusedElsewhere: true,
    shown: "on request",
    help: "Lowers the ageing limit to this many times the longest backlog so far, so that it suits any machine. 0 turns it off.",
  }),
  refresh: parameter(z.number().min(0).optional(), {
    label: "Sort every",
    refusedElsewhere: true,
    shown: "on request",
    unit: "duration",
    help: "An order that uses wait or usage is recomputed at most this often. If unset, before every pass.",
  }),
};
const { backfill: _, ...NO_BACKFILLING } = QUEUE;

const DEADLINE = {
  ageing: QUEUE.ageing,
  confidence: parameter(z.number().gt(0).lt(1).default(0.9), {
    label: "Confidence",
    shown: "on request",
    help: "The target probability that a job meets its deadline.",
  }),
  confidenceOf: parameter(z.string().optional(), {
    label: "Each job's confidence",
    shown: "on request",
    takes: "an expression",
    help: 'Sets the confidence job by job, as in confidence + 0.09 * (group == "7").',
  }),
  giveUp: parameter(z.number().min(0).lt(1).default(0.05), {
    label: "Give up below",
    shown: "on request",
    help: "A job with a lower probability of meeting its deadline goes to the back of the queue, until it has waited a day.",
  }),
  guard: parameter(z.enum(["on", "off"]).default("on"), {
    label: "Guard",
    shown: "on request",
    help: "Lets a job go first if the job at the head of the queue would make it late and can afford to wait.",
  }),
};

const HYBRID = {
  ageing: QUEUE.ageing,
  labels: parameter(z.enum(["learned", "random", "all", "none"]).optional(), {
    label: "Reliable jobs",
    shown: "on request",
    help: "Which jobs are planned. The default is learned; random picks the same number of jobs at random.",
  }),
  threshold: parameter(z.number().min(0).max(1).default(0.6), {
    label: "Reliable from",
    shown: "on request",
    help: "The expected accuracy at which a forecast counts as reliable.",
  }),
  depth: parameter(z.int().min(1).max(1000).default(50), {
    label: "Plan depth",
    shown: "on request",
    help: "How many jobs a plan holds.",
  }),
  swaps: parameter(z.int().min(0).max(100_000).default(200), {
    label: "Swaps",
    shown: "on request",
    help: "How many swaps are tried to improve each plan.",
  }),
};

type ParametersOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface Extras<Shape extends z.ZodRawShape> {
  /** The parameters that only this policy takes. */
  parameters?: Shape;
  /** This policy's defaults for parameters that are left unset. */
  defaults?: NoInfer<Partial<ParametersOf<Shape>>> | { estimate?: Estimate; machine?: "nodes" };
  cites?: Reference[];
  /** Its scheduler on a cluster with nodes, if it can run on one. */
  onNodes?: "fcfs" | "easy" | "slurm" | "own";
}

/** `about` follows "replayed under" in a methods paragraph. */
function policy<Shape extends z.ZodRawShape = Record<never, never>>(
  about: string,
  schedule: Policy<NoInfer<ParametersOf<Shape>>> | undefined,
  { parameters = {} as Shape, defaults, cites = [], onNodes }: Extras<Shape> = {},
) {
  const allDefaults = { estimate: "requested", ...defaults } as Variant["defaults"];
  return {
    about,
    schedule: schedule as Policy | undefined,
    parameters,
    defaults: allDefaults,
    cites,
    onNodes,
  };
}

const easyWith = (about: string, defaults?: Extras<typeof QUEUE>["defaults"]) =>
  policy(about, easy, { parameters: QUEUE, defaults, cites: [EASY], onNodes: "easy" });

const TUNED_ORDER = "harmonic * sqrt(mean) * width / (wait + 1h)";

/** Forms, the command line, the API's types and the manual are all generated from this list. */
export const POLICIES = {
  fcfs: policy("FCFS", fcfs, { parameters: NO_BACKFILLING, onNodes: "fcfs" }),
  easy: easyWith("EASY backfilling"),
  sjbf: easyWith("EASY that backfills the shortest job first", { backfill: "length" }),
  "easy++": easyWith("EASY++", { estimate: "last-two", backfill: "length" }),
  conservative: policy("conservative backfilling", conservative),
  tuned: easyWith("EASY with a queue ordered by forecast size, shortness and wait", {
    orderEstimate: "similar",
    order: TUNED_ORDER,
    backfill: TUNED_ORDER,
    patience: 0.6,
    refresh: 300,
  }),
  svf: easyWith("EASY with the smallest volume first", { order: "smallest-area" }),
  edf: easyWith("EASY with the earliest deadline first", { order: "earliest-deadline" }),
  deadline: policy("deadline scheduling with confidence", deadline, {
    parameters: DEADLINE,
    defaults: { estimate: "similar" },
    cites: [EASY],
  }),
  hybrid: policy("a hybrid of planning and backfilling", hybrid, {
    parameters: HYBRID,
    defaults: { estimate: "similar", ageing: DAY },
  }),
  planning: policy("pure planning", hybrid, {
    parameters: HYBRID,
    defaults: { estimate: "similar", ageing: DAY, labels: "all" },
  }),
  slurm: policy("Slurm's priorities and backfill", undefined, {
    defaults: { machine: "nodes" },
    cites: [SLURM],
    onNodes: "slurm",
  }),
};

export type PolicyId = keyof typeof POLICIES;
export type AnyPolicy = PolicyId | CodePath;

/** A user's module or program. Its scheduler is made from its code. */
export const OWN_POLICY = policy("a policy of our own", undefined, { onNodes: "own" });

export const policyCalled = (id: AnyPolicy) =>
  isPath(id) ? { ...OWN_POLICY, about: `the policy in ${describeOwn(id)}` } : POLICIES[id];

/** The three that are most often compared get the colours that differ most. */
const BY_COLOUR = [...new Set(["fcfs", "easy", "tuned", ...Object.keys(POLICIES)])];

/** So that a policy looks the same on every page. `slurm` takes the colour of `fcfs`, which it is seldom set beside. */
export const colourOf = (id: AnyPolicy) =>
  id === "slurm" ? 0 : BY_COLOUR.indexOf(isPath(id) ? "tuned" : id);
