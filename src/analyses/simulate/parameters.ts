import type { Parameters } from "../../contracts/analysis";
import { classes, cluster, tau } from "../../contracts/common-parameters";
import { methodChoice, OWN_CODE } from "../../contracts/own-methods";
import { onRequest, parameter } from "../../contracts/parameters";
import { CHANGE_FORMS } from "../../trace/cluster/changes";
import { shortName } from "../../trace/method-names";
import { z } from "../../trace/zod";
import { type AnyPolicy, estimates, POLICIES } from "./policies";

const DEFAULT_SLACK = 10;

export const replayBytesPerJob = ({ machine }: Parameters) => (machine === "nodes" ? 1600 : 330);

/** What only a replay on nodes takes. */
export const ON_NODES = {
  cluster,
  changes: parameter(z.string().optional(), {
    label: "Changes",
    shown: "on request",
    unset: "none",
    takes: `changes with semicolons between them: ${CHANGE_FORMS}`,
    help: "What to change in the cluster, as in add 2 like ga01; qos normal MaxJobsPU=6. A ? stands for amount.",
  }),
  amount: parameter(z.number().optional(), {
    label: "Amount",
    shown: "never",
    help: "The number that takes the place of each ? in changes. Your own policy is given it too. A sweep varies it.",
  }),
  replays: parameter(z.int().min(1).max(50).optional(), {
    label: "Replays",
    shown: "on request",
    help: "How often a log is replayed on nodes, for intervals. If unset, ten times, or fewer above 10,000 jobs.",
  }),
  warmUp: parameter(z.number().min(0).optional(), {
    label: "Warm-up",
    shown: "on request",
    unit: "duration",
    help: "On nodes, the jobs of this first stretch are not scored. If unset, fair share's half-life, where no usage is given and the log is four times as long.",
  }),
};

/** The machine and its jobs: what all the policies of an experiment share. */
export const WORKLOAD = {
  machine: parameter(z.enum(["auto", "pool", "partitions", "nodes"]).default("auto"), {
    label: "Machine",
    shown: "on request",
    help: "One pool of processors, a pool for each partition, or a cluster's nodes. auto uses nodes if a cluster is given or a Slurm log names hosts, and the policy can; else one pool if processors or the log gives a size; else partitions.",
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
    help: "On pools, whether a job that ran longer than its requested time is cut off there or runs on. On nodes, it runs as recorded.",
  }),
  missingRequest: parameter(z.enum(["auto", "leave-out", "runtime"]).default("auto"), {
    label: "Jobs with no request",
    shown: "on request",
    help: "On pools, such jobs are left out, or take their run time as their request. auto leaves them out if they are under 5% of the jobs. On nodes, they get their partition's limit.",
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
  ...ON_NODES,
  ...OWN_CODE,
};

const SCHEDULER = {
  policy: parameter(methodChoice<AnyPolicy>("policy", Object.keys(POLICIES)).default("easy"), {
    label: "Policy",
    names: Object.fromEntries(
      Object.entries(POLICIES).map(([id, { about }]) => [id, `${id}: ${about}`]),
    ),
    help: "The scheduling policy. The default is slurm if a cluster is given or a Slurm log names hosts. It supplies the defaults of parameters that are left unset.",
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

/** What a run is called, unless it is given a name. */
export const nameOfRun = ({ name, policy }: SimulateParameters) =>
  runName(name ?? shortName(policy));

/** The parameters that may name a user's own method. */
export const methodsOf = ({ policy, estimate, orderEstimate }: Parameters) => [
  policy,
  estimate,
  orderEstimate,
];

/** Logs hold no deadlines, so the made-up ones are scored only for a run that uses or sets them. */
export function asksForDeadlines({ policy, order, backfill, slack }: Parameters): boolean {
  return (
    policy === "deadline" || slack !== DEFAULT_SLACK || /\bdeadline\b/.test(`${order} ${backfill}`)
  );
}

export type SimulateParameters = z.output<typeof simulateParameters>;
export type WorkloadParameters = z.output<z.ZodObject<typeof WORKLOAD>>;
