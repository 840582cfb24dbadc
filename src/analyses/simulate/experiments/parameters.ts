import { parameter } from "../../../contracts/parameters";
import { z } from "../../../trace/zod";
import { METRICS, type MetricId } from "../values";

export const DEFAULT_POLICIES = "easy; sjbf; tuned";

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

export const metric = <Id extends MetricId>(ids: Id[], defaultValue: Id, help: string) =>
  parameter(z.enum(ids).default(defaultValue as never), {
    label: "Metric",
    help,
    names: Object.fromEntries(ids.map((id) => [id, METRICS[id].label])),
  });
