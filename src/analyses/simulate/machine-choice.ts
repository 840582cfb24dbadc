import type { Parameters } from "../../contracts/analysis";
import { CLUSTER_FIELDS } from "../../engines/cluster/fields";
import { SUBMITTED_WITH } from "../../engines/scheduling/policies/policy";
import { isPooled, type MachineOptions } from "../../engines/scheduling/pools";
import { hasNodes } from "../../trace/cluster/has-nodes";
import type { Jobs } from "../../trace/jobs";
import { POLICIES, type PolicyId } from "./policies";

const isSet = (value: unknown) => String(value ?? "").trim() !== "";

/** Whether `machine=auto` may mean nodes, as far as the log and the other parameters go. */
export const mayUseNodes = (jobs: Jobs, { machine, processors, cluster, changes }: Parameters) =>
  machine === "nodes" ||
  ((!isSet(machine) || machine === "auto") &&
    !isSet(processors) &&
    (cluster !== undefined || isSet(changes) || hasNodes(jobs)));

/** Settles `machine=auto` for these policies: nodes if all of them can run there. Else a cluster plays no part. */
export function withMachine(jobs: Jobs, given: Parameters, policies: Parameters[]): Parameters {
  const runsOnNodes = ({ policy, machine, processors }: Parameters) =>
    POLICIES[policy as PolicyId]?.onNodes && !isSet(processors) && (machine ?? "nodes") === "nodes";
  const isAuto = !isSet(given.machine) || given.machine === "auto";
  const isOnNodes = isAuto
    ? policies.some(({ policy }) => policy === "slurm") ||
      (mayUseNodes(jobs, given) && policies.every(runsOnNodes))
    : given.machine === "nodes";
  return isOnNodes ? { ...given, machine: "nodes" } : { ...given, cluster: undefined };
}

/** A Slurm log with hosts, or a log with a cluster, is replayed as Slurm would, unless a queue order says otherwise. */
export function suitedToLog(jobs: Jobs, given: Parameters): Parameters {
  const hasOrder = Object.keys(POLICIES.easy.parameters).some((name) => isSet(given[name]));
  const policy = isSet(given.policy)
    ? String(given.policy).trim()
    : mayUseNodes(jobs, given) && !hasOrder
      ? "slurm"
      : "easy";
  return withMachine(jobs, { ...given, policy }, [{ policy }]);
}

/**
 * The cluster field is read only if it may define pools, which an experiment's `policies` can also
 * ask for.
 */
export function replayFields(parameters: Parameters, jobs: Jobs): string[] {
  const policies = JSON.stringify(parameters.policies ?? "");
  if (parameters.machine === "nodes" || /\b(nodes|slurm)\b/.test(policies)) return CLUSTER_FIELDS;
  const isOnePool = isPooled(parameters as MachineOptions, jobs) && !policies.includes("machine");
  return ["submit", "wait", "runtime", ...SUBMITTED_WITH, ...(isOnePool ? [] : ["cluster"])];
}

/** Stored runs that name no machine were replayed on one pool. */
export const asOnePool = (parameters: Parameters, jobs: Jobs) => ({
  machine: isPooled(parameters as MachineOptions, jobs) ? (parameters.machine ?? "auto") : "pool",
});
