import type { Random } from "../../../math/random";
import type { Seconds } from "../../../trace/metrics";
import type { Arrived } from "../../scheduling/policies/orders";
import type { PolicyContext } from "../../scheduling/policies/policy";
import type { Association } from "../associations";
import type { ClusterMachine } from "../machine";
import type { ClusterScheduler } from "../replay";

export interface ClusterContext extends PolicyContext {
  /** The jobs as queue orders read them. */
  arrived: Arrived;
  associations: Association[];
  /** The start of the time that the log covers. */
  begins: Seconds;
  /** It differs from one replay to the next. */
  random: Random;
}

/** Makes the scheduler of a cluster with nodes. */
export type ClusterPolicy<Options = unknown> = (
  machine: ClusterMachine,
  context: ClusterContext,
  policyOptions: Options,
) => ClusterScheduler;
