import type { Jobs } from "../../../trace/jobs";
import type { Predictor } from "../../forecast/predictors/predictor";
import type { Machine } from "../engine/machine";
import type { Scheduler } from "../engine/simulator";
import type { SimulateParameters } from "../parameters";

/** What a policy has beside its machine. Arrays have one value for each replayed job. */
export interface Lab {
  parameters: SimulateParameters;
  /** Only the fields that are known at submission. */
  jobs: Jobs;
  deadline: Float64Array;
  /** Whether the log has the job's request. */
  hasRequest(job: number): boolean;
  /** What gives the planning lengths, and what gives the orders' estimates if that differs. */
  planner: Predictor;
  orderer?: Predictor;
  /** For a policy to write in. */
  records: Partial<Record<"promised" | "planned" | "kept", Float64Array>>;
}

export type Policy = (machine: Machine, lab: Lab) => Scheduler;
