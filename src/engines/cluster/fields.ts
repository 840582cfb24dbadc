import { RUNTIME_SO_FAR } from "../../trace/fields";
import { SUBMITTED_WITH } from "../scheduling/policies/policy";

/** The columns that a replay on nodes reads. `hosts`, `gpuModel` and `wait` serve only to infer and to compare. */
export const CLUSTER_FIELDS = [
  ...["id", "submit", "wait", "runtime", RUNTIME_SO_FAR, "eligible", "status", "cluster"],
  ...SUBMITTED_WITH,
  ...["requestedNodes", "requestedGpuModel", "allocatedMemory", "cancelledAfter", "billing"],
  ...["hosts", "gpuModel", "submitline", "constraints", "reservation"],
];
