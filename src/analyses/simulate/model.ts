import type { ReasonLog } from "../../engines/cluster/reasons";
import type { LaidOutSchedule } from "../../engines/scheduling/occupancy";
import type { Schedule } from "../../engines/scheduling/schedule";
import type { Records } from "../../engines/scheduling/simulation";
import type { Mask } from "../../math/mask";
import type { LogUse } from "../../trace/screening";
import type { Fidelity } from "./on-nodes/fidelity";

/** What a run on a cluster's nodes has besides. */
export interface OnNodes {
  replays: Schedule[];
  medianWait: Float64Array;
  /** Those of the replay that is drawn, in which each job has its number among `numbers`. */
  reasons: ReasonLog;
  numbers: Uint32Array;
  gpus: number;
  /** If it replays the cluster as it was. */
  fidelity?: Fidelity;
}

export interface Simulation {
  /** The workload's row for each replayed job. */
  rows: Uint32Array;
  /** The replayed jobs that are scored, if not all. */
  scored?: Mask;
  /** Of several replays, the most typical. */
  simulated: LaidOutSchedule;
  /** Of the same jobs, if the log has waits. */
  recorded?: LaidOutSchedule;
  records: Records;
  /** Sentences on the machine that was replayed, and on what it lacks. */
  machine: string[];
  /** Sentences on the user's own columns that it relied on. */
  cautions?: string[];
  /** Sentences on how the policy compares with its baseline, if it has one. */
  verdict?: string[];
  onNodes?: OnNodes;
}

export interface Replayed {
  model: Simulation;
  notes: string[];
  use: LogUse;
  coreHoursLeftOut: number;
}
