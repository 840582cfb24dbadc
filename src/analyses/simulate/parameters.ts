import type { Parameters } from "../../contracts/analysis";
import { classes, tau } from "../../contracts/common-parameters";
import { onRequest, parameter } from "../../contracts/parameters";
import { SUBMITTED_WITH } from "../../engines/scheduling/policies/policy";
import { isPooled, type MachineOptions } from "../../engines/scheduling/pools";
import type { Jobs } from "../../trace/jobs";
import { z } from "../../trace/zod";
import { estimates, POLICIES, type PolicyId } from "./policies";

const DEFAULT_SLACK = 10;

export const REPLAY_BYTES_PER_JOB = 330;

/** The machine and its jobs: what all the policies of an experiment share. */
export const WORKLOAD = {
  machine: parameter(z.enum(["auto", "pool", "partitions"]).default("auto"), {
    label: "Machine",
    shown: "on request",
    help: "One pool of processors, or a pool for each partition. auto uses one pool only if the machine's size is given by processors or by the log.",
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
    label: "Jobs over their request",
    shown: "on request",
    help: "Whether a job that ran longer than its requested time is cut off there or runs on.",
  }),
  missingRequest: parameter(z.enum(["auto", "leave-out", "runtime"]).default("auto"), {
    label: "Jobs with no request",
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
    help: "With ends, the metrics exclude the first 1% of jobs to finish, and jobs that finish after the last submission.",
  }),
  tau: onRequest(tau),
  slack: parameter(z.number().min(2).default(DEFAULT_SLACK), {
    label: "Deadline slack",
    shown: "on request",
    help: "A job's deadline is its request times a random factor from 2 to this, and at least a minute, after its submission.",
  }),
  seed: parameter(z.int().default(1), {
    label: "Seed",
    shown: "on request",
    help: "The random seed for deadlines, estimate errors, plans and training.",
  }),
};

const SCHEDULER = {
  policy: parameter(z.enum(Object.keys(POLICIES) as PolicyId[]).default("easy"), {
    label: "Policy",
    names: Object.fromEntries(
      Object.entries(POLICIES).map(([id, { about }]) => [id, `${id}: ${about}`]),
    ),
    help: "The scheduling policy. It supplies the defaults of parameters that are left unset.",
  }),
  estimate: parameter(estimates, {
    label: "Estimate",
    help: "The source of the run-time estimates that the scheduler plans with. For most policies, the default is requested.",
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
      help: "A name for your own policy. The run's label is made from it.",
    },
  ),
  correction: parameter(z.enum(["steps", "request"]).default("steps"), {
    label: "Correction",
    shown: "on request",
    help: "When a job outlives its forecast, whether the estimate grows in steps or jumps to the requested time.",
  }),
  error: parameter(z.number().min(0).max(10).optional(), {
    label: "Estimate error",
    shown: "on request",
    help: "If set, every estimate except the requested time is the true run time multiplied by exp(error × a normal draw).",
  }),
  classes: onRequest(classes),
};

/** What every policy takes. */
export const simulateParameters = z.object({ ...SCHEDULER, ...WORKLOAD });

/** What the log's own schedule is called. */
export const RECORDED = "recorded";

/** Appends "run" to a name that could be mistaken for the recorded schedule's. */
export function runName(typed: string): string {
  return typed.replace(/^(recorded)[ -]*$/i, "$1 run");
}

/** Logs hold no deadlines, so the made-up ones are scored only for a run that uses or sets them. */
export function asksForDeadlines({ policy, order, backfill, slack }: Parameters): boolean {
  return (
    policy === "deadline" || slack !== DEFAULT_SLACK || /\bdeadline\b/.test(`${order} ${backfill}`)
  );
}

export type SimulateParameters = z.output<typeof simulateParameters>;
export type WorkloadParameters = z.output<z.ZodObject<typeof WORKLOAD>>;

/**
 * The cluster field is read only if it may define pools, which an experiment's `policies` can also
 * ask for.
 */
export const replayFields = (parameters: Parameters, jobs: Jobs) => [
  ...["submit", "wait", "runtime", ...SUBMITTED_WITH],
  ...(isPooled(parameters as MachineOptions, jobs) &&
  !JSON.stringify(parameters.policies ?? "").includes("machine")
    ? []
    : ["cluster"]),
];

/** Stored runs that name no machine were replayed on one pool. */
export const asOnePool = (parameters: Parameters, jobs: Jobs) => ({
  machine: isPooled(parameters as MachineOptions, jobs) ? (parameters.machine ?? "auto") : "pool",
});
