import type { Jobs } from "../../../trace/jobs";
import type { Seconds } from "../../../trace/metrics";
import type { Predictor } from "../../forecast/predictors/predictor";
import type { Machine } from "../engine/machine";
import type { Scheduler } from "../engine/simulator";
import type { SimulateParameters } from "../parameters";

/** Each user's processor-seconds, by the rows of their jobs. */
export interface Usage {
  of(row: number, now: Seconds): number;
  charge(row: number, runtime: Seconds, now: Seconds): void;
}

/** What a policy has beside its machine. Arrays have one value for each job of its pool. */
export interface Lab {
  parameters: SimulateParameters;
  /** Of all the pools, with only the fields that are known at submission. */
  jobs: Jobs;
  /** Each job's row in `jobs`. */
  rows: Uint32Array;
  /** In any pool. */
  firstSubmit: Seconds;
  deadline: Float64Array;
  /** Whether the log has the job's request. */
  hasRequest(job: number): boolean;
  /** What gives the planning lengths, and what gives the orders' estimates if that differs. */
  planner: Predictor;
  orderer?: Predictor;
  /** The planner, with the accuracy to expect of each forecast that it has made. */
  judgedPlanner(): { predictor: Predictor; accuracyOf(job: number): number };
  usage: Usage;
  /** For a policy to write in. */
  records: Partial<Record<"promised" | "planned" | "kept", Float64Array>>;
}

export type Policy = (machine: Machine, lab: Lab) => Scheduler;
