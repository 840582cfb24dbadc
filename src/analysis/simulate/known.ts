import type { Parameters } from "../../result/analysis";
import type { Jobs } from "../../trace/jobs";

/** The stored fields that a scheduler and its predictors may read. */
export const SUBMITTED_WITH = [
  ...["requestedTime", "requestedProcessors", "requestedMemory", "processors", "nodes", "gpus"],
  ...["name", "executable", "user", "group", "account", "project", "queue", "partition", "qos"],
];

export const KNOWN_AT_SUBMISSION = ["submit", "hour", "weekday", ...SUBMITTED_WITH];

/** Whether the machine is one pool, whatever partitions the log has. */
export const isPooled = ({ machine = "auto", processors }: Parameters, { machineSize }: Jobs) =>
  machine === "pool" || (machine === "auto" && Boolean(processors ?? machineSize));

/** Clusters matter only where they may be pools, as they may for one of an experiment's `policies`. */
export const replayFields = (parameters: Parameters, jobs: Jobs) => [
  ...["submit", "wait", "runtime", ...SUBMITTED_WITH],
  ...(isPooled(parameters, jobs) && !`${parameters.policies}`.includes("machine")
    ? []
    : ["cluster"]),
];

/** Stored runs that name no machine were replayed on one pool. */
export const asOnePool = (parameters: Parameters, jobs: Jobs) => ({
  machine: isPooled(parameters, jobs) ? (parameters.machine ?? "auto") : "pool",
});
