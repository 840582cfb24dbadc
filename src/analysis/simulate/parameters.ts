import { onRequest, parameter } from "../../result/parameters";
import { z } from "../../result/zod";
import { tau } from "../common-parameters";
import { classes } from "../forecast/parameters";
import { PREDICTOR_IDS } from "../forecast/predictors/ids";
import { ORDERS, type PolicyId, PRESETS, usualFor } from "./policies/presets";

const estimates = z.enum(["exact", ...PREDICTOR_IDS]).optional();
const USUAL_SLACK = 10;
const AN_ORDER = `${Object.keys(ORDERS).join(", ")}, or an expression`;

/** The machine and its jobs: what all the policies of an experiment share. */
export const WORKLOAD = {
  machine: parameter(z.enum(["auto", "pool", "partitions"]).default("auto"), {
    label: "Machine",
    shown: "on request",
    help: "One pool of processors, or a pool for each partition. auto takes one pool only if processors or the log states the machine's size.",
  }),
  processors: parameter(z.int().positive().optional(), {
    label: "Processors",
    help: "The machine's size. If unset, the header's MaxProcs, else its MaxNodes, else the log's peak use. With machine=partitions, the total that the pools share.",
  }),
  load: parameter(z.number().min(0.001).max(1000).default(1), {
    label: "Load",
    help: "Divides the time since the first submission: with 2, jobs arrive twice as fast.",
  }),
  overrun: parameter(z.enum(["cut", "run-on"]).default("cut"), {
    label: "Past its request",
    shown: "on request",
    help: "Whether a job that outran its request is cut to it or runs on.",
  }),
  missingRequest: parameter(z.enum(["auto", "leave-out", "runtime"]).default("auto"), {
    label: "With no request",
    shown: "on request",
    help: "Such jobs are left out, or take their run time as their request. auto leaves them out if they are under 5% of the jobs.",
  }),
  widest: parameter(z.int().positive().optional(), {
    label: "Widest job",
    shown: "on request",
    help: "Leaves out wider jobs, so that machines of several sizes get the same ones.",
  }),
  trim: parameter(z.enum(["none", "ends"]).default("none"), {
    label: "Trim",
    help: "ends does not score the first 1% of jobs to finish, nor those that finish after the last submission.",
  }),
  tau: onRequest(tau),
  slack: parameter(z.number().min(2).default(USUAL_SLACK), {
    label: "Deadline slack",
    shown: "on request",
    help: "A job's deadline is its request times a random factor from 2 to this, and at least a minute, after its submission.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    shown: "on request",
    help: "For deadlines, estimate errors, plans and training.",
  }),
};

const SCHEDULER = {
  policy: parameter(z.enum(Object.keys(PRESETS) as PolicyId[]).default("easy"), {
    label: "Policy",
    names: Object.fromEntries(
      Object.entries(PRESETS).map(([id, { about }]) => [id, `${id}: ${about}`]),
    ),
    help: "The scheduler. It gives the parameters that are left unset their usual values.",
  }),
  estimate: parameter(estimates, {
    label: "Estimate",
    help: "What gives the lengths that the scheduler plans with. For most policies, requested.",
  }),
  name: parameter(
    z
      .string()
      .regex(
        /^[A-Za-z][\w -]{0,39}$/,
        "Use up to 40 letters, digits, spaces and dashes, and start with a letter",
      )
      .optional(),
    {
      label: "Name",
      help: "Of your own policy. The run's label is made from it.",
    },
  ),
  order: parameter(z.string().optional(), {
    label: "Queue order",
    takes: AN_ORDER,
    suggestions: Object.keys(ORDERS),
    help: "Lowest first, ties by arrival.",
  }),
  backfill: parameter(z.string().optional(), {
    label: "Backfill order",
    takes: "the same",
    suggestions: Object.keys(ORDERS),
    help: "The order in which jobs are tried for backfilling. If unset, the queue's.",
  }),
  orderEstimate: parameter(estimates, {
    label: "Estimate for orders",
    shown: "on request",
    help: "What gives estimate in the two orders. If unset, it is the planning length.",
  }),
  ageing: parameter(z.number().min(0).optional(), {
    label: "Ageing",
    unit: "duration",
    help: "Jobs that have waited longer go to the front, oldest first. 0 turns it off.",
  }),
  patience: parameter(z.number().min(0).optional(), {
    label: "Patience",
    shown: "on request",
    help: "Lowers the ageing limit to this many times the longest backlog so far, so that it suits any machine. 0 turns it off.",
  }),
  refresh: parameter(z.number().min(0).optional(), {
    label: "Sort every",
    shown: "on request",
    unit: "duration",
    help: "An order that uses wait or usage is worked out again at most this often. If unset, before every pass.",
  }),
  correction: parameter(z.enum(["steps", "request"]).default("steps"), {
    label: "Correction",
    shown: "on request",
    help: "Whether a forecast that has run out grows in steps, or at once to the request.",
  }),
  error: parameter(z.number().min(0).max(10).optional(), {
    label: "Estimate error",
    shown: "on request",
    help: "If set, every estimate but the request is the true run time times exp(error × a normal draw).",
  }),
  classes: onRequest(classes),
  confidence: parameter(z.number().gt(0).lt(1).default(0.9), {
    label: "Confidence",
    shown: "on request",
    help: "For deadline: the chance with which a job is meant to finish in time.",
  }),
  confidenceOf: parameter(z.string().optional(), {
    label: "Each job's confidence",
    shown: "on request",
    takes: "an expression",
    help: 'For deadline: as in confidence + 0.09 * (group == "7").',
  }),
  giveUp: parameter(z.number().min(0).lt(1).default(0.05), {
    label: "Give up below",
    shown: "on request",
    help: "For deadline: a job with a lower chance goes to the back, until it has waited a day.",
  }),
  guard: parameter(z.enum(["on", "off"]).default("on"), {
    label: "Guard",
    shown: "on request",
    help: "For deadline: lets a job go first if the head would make it late, and can afford to wait for it.",
  }),
  labels: parameter(z.enum(["learned", "random", "all", "none"]).optional(), {
    label: "Reliable jobs",
    shown: "on request",
    help: "For hybrid: which jobs are planned. random takes as many as learned, the usual, would.",
  }),
  threshold: parameter(z.number().min(0).max(1).default(0.6), {
    label: "Reliable from",
    shown: "on request",
    help: "For hybrid: the accuracy that a forecast must be expected to have.",
  }),
  depth: parameter(z.int().min(1).max(1000).default(50), {
    label: "Plan depth",
    shown: "on request",
    help: "For hybrid and planning: how many jobs a plan holds.",
  }),
  swaps: parameter(z.int().min(0).max(100_000).default(200), {
    label: "Swaps",
    shown: "on request",
    help: "For hybrid and planning: how many are tried to improve each plan.",
  }),
};

export const simulateParameters = z.object({ ...SCHEDULER, ...WORKLOAD }).overwrite((given) => {
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  return {
    policy: given.policy,
    estimate: "requested",
    ...usualFor(given.policy),
    ...Object.fromEntries(set),
  } as typeof given;
});

/** What the log's own schedule is called. */
export const RECORDED = "recorded";

/** A name that would be taken for the log's own schedule gets "run" after it. */
export function runName(typed: string): string {
  return typed.replace(/^(recorded)[ -]*$/i, "$1 run");
}

/** Logs hold no deadlines, so the made-up ones are scored only for a run that uses or sets them. */
export function asksForDeadlines({ policy, order, backfill, slack }: SimulateParameters): boolean {
  return (
    policy === "deadline" || slack !== USUAL_SLACK || /\bdeadline\b/.test(`${order} ${backfill}`)
  );
}

export type SimulateParameters = z.output<typeof simulateParameters>;
export type WorkloadParameters = z.output<z.ZodObject<typeof WORKLOAD>>;
