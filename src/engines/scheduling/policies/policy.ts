import type { FieldName } from "../../../trace/fields";
import type { Jobs } from "../../../trace/jobs";
import type { CodeOptions } from "../../../trace/method-names";
import type { Seconds } from "../../../trace/metrics";
import type { AnyPredictor } from "../../prediction/ids";
import type { Predictor } from "../../prediction/predictor";
import type { Machine } from "../machine";
import type { ReplayOptions } from "../prepare";
import type { Replay, Scheduler } from "../simulator";

/** Each user's processor-seconds, by the rows of their jobs. */
export interface Usage {
  of(row: number, now: Seconds): number;
  charge(row: number, runtime: Seconds, now: Seconds): void;
}

/** What gives a job's expected run time: a predictor, or the truth. */
export type Estimate = "exact" | AnyPredictor;

/** What a simulation takes, whatever its policy. */
export interface SimulationOptions extends ReplayOptions, CodeOptions {
  tau: Seconds;
  /** A deadline allows up to this many times the request. */
  slack: number;
  estimate?: Estimate;
  correction: Replay["correction"];
  /** If set, estimates are the true run times with log-normal errors of this size. */
  error?: number;
  classes: string;
  /** The user's own columns that the policy may read. */
  ownColumns?: string[];
}

/** What a policy can use besides its machine. Arrays have one value for each job of its pool. */
export interface PolicyContext {
  options: SimulationOptions;
  /** The jobs of all pools, with only the fields that are known at submission. */
  jobs: Jobs;
  /** Each job's row in `jobs`. */
  rows: Uint32Array;
  /** The first submission in any pool. */
  firstSubmit: Seconds;
  deadline: Float64Array;
  /** Whether the log has the job's request. */
  hasRequest(job: number): boolean;
  /** Gives the planning lengths, as `options.estimate` says. */
  planner: Predictor;
  /** Another source of estimates. All pools share it. */
  predictor(estimate: Estimate): Predictor;
  /** The planner, with the accuracy to expect of each forecast that it has made. */
  plannerWithAccuracy(): { predictor: Predictor; accuracyOf(job: number): number };
  usage: Usage;
  /** Per-job columns that a policy may add to the result. */
  records: Partial<Record<"promised" | "planned" | "kept", Float64Array>>;
}

/** Makes the scheduler of one pool. `Options` are those that only this policy takes. */
export type Policy<Options = unknown> = (
  machine: Machine,
  context: PolicyContext,
  policyOptions: Options,
) => Scheduler;

/** The stored fields that a scheduler and its predictors may read. */
export const SUBMITTED_WITH = [
  "requestedTime",
  "requestedProcessors",
  "requestedMemory",
  "processors",
  "nodes",
  "gpus",
  "name",
  "executable",
  "user",
  "group",
  "account",
  "project",
  "queue",
  "partition",
  "qos",
] satisfies FieldName[];

export const KNOWN_AT_SUBMISSION = ["submit", "hour", "weekday", ...SUBMITTED_WITH];
