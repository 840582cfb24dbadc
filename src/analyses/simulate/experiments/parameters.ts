import { names } from "../../../contracts/logs";
import { parameter } from "../../../contracts/parameters";
import { clusterSchema } from "../../../trace/cluster/schema";
import { z } from "../../../trace/zod";
import { METRICS, type MetricId } from "../values";

export const DEFAULT_POLICIES = "easy; sjbf; tuned";

/** The most that shaking moves a submission, in seconds. */
export const DEFAULT_SHIFT = 300;

/** What an experiment takes that can run on several logs. */
export const MANY_LOGS = {
  names,
  clusters: parameter(z.array(clusterSchema.nullable()).optional(), {
    label: "Clusters of the other logs",
    shown: "never",
    takes: "the cluster's tables for each further log, or null",
    help: "Filled in from the descriptions that were opened with those logs.",
  }),
};

const settings = z.record(z.string(), z.union([z.string(), z.number()]).optional());

/** As text, or as a list of policies, each an id or its parameters of `simulate`. */
export const policyList = z.union([z.string(), z.array(z.union([z.string(), settings]))]);
export type PolicyList = z.output<typeof policyList>;

export const policies = <Schema extends z.ZodType>(schema: Schema, help: string) =>
  parameter(schema, {
    label: "Policies",
    takes: "policies, each followed by any parameters of simulate",
    help: `For example: fcfs; easy, name=mine, order=estimate * width. ${help}`,
  });

/** The metrics that rank schedules: 1 if higher is better, and −1 if lower is. */
export const BETTER_SIGN = {
  meanBoundedSlowdown: -1,
  meanWait: -1,
  medianWait: -1,
  p95Wait: -1,
  maxWait: -1,
  p95BoundedSlowdown: -1,
  utilisation: 1,
  fairness: 1,
  deadlinesMet: 1,
} satisfies Partial<Record<MetricId, number>>;

export const RANKING_METRICS = Object.keys(BETTER_SIGN) as (keyof typeof BETTER_SIGN)[];

export const metric = <Id extends MetricId>(ids: Id[], defaultValue: Id, help: string) =>
  parameter(z.enum(ids).default(defaultValue as never), {
    label: "Metric",
    help,
    names: Object.fromEntries(ids.map((id) => [id, METRICS[id].label])),
  });
