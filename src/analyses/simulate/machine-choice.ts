import type { Parameters, Value } from "../../contracts/analysis";
import { CLUSTER_FIELDS } from "../../engines/cluster/fields";
import { SUBMITTED_WITH } from "../../engines/scheduling/policies/policy";
import { isPooled, type MachineOptions } from "../../engines/scheduling/pools";
import { hasNodes } from "../../trace/cluster/has-nodes";
import type { Jobs } from "../../trace/jobs";
import { entriesIn } from "./experiments/policy-list";
import { checkColumns, ownColumns } from "./own-columns";
import { type AnyPolicy, POLICIES, policyCalled } from "./policies";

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
    policyCalled(policy as AnyPolicy)?.onNodes &&
    !isSet(processors) &&
    (machine ?? "nodes") === "nodes";
  checkColumns(jobs, policies);
  const isAuto = !isSet(given.machine) || given.machine === "auto";
  const isOnNodes = isAuto
    ? policies.some(({ policy }) => policy === "slurm") ||
      (mayUseNodes(jobs, given) && policies.every(runsOnNodes))
    : given.machine === "nodes";
  return isOnNodes ? { ...given, machine: "nodes" } : { ...given, cluster: undefined };
}

/**
 * An experiment's machine and policies for this log. `onPools` and `onNodes` are its default policies;
 * without the second, it runs on nodes only if the first can.
 */
export function withPolicies(
  jobs: Jobs,
  given: Parameters,
  onPools: string,
  onNodes = onPools,
): Parameters {
  const typed = typeof given.policies === "string" ? given.policies.trim() : given.policies;
  const isDefault = !typed && mayUseNodes(jobs, given);
  const suited = isDefault && onNodes !== onPools ? { ...given, policies: onNodes } : given;
  return withMachine(
    jobs,
    suited,
    entriesIn({ policies: typed || (isDefault ? onNodes : onPools) }),
  );
}

/**
 * An experiment's parameters for one of its further logs, which has its own cluster. `nodes` may be
 * only what `auto` meant for the first log.
 */
export function forOtherLog(jobs: Jobs, parameters: Parameters, place: number): Parameters {
  const cluster = (parameters.clusters as Value[] | undefined)?.[place] ?? undefined;
  const machine = parameters.machine === "nodes" ? "auto" : parameters.machine;
  return withMachine(jobs, { ...parameters, machine, cluster }, entriesIn(parameters));
}

/** What an experiment reads of a further log, whichever machine that turns out to have. */
export const fieldsOfOtherLog = (jobs: Jobs, parameters: Parameters) =>
  replayFields({ ...parameters, machine: "nodes" }, jobs);

/** A Slurm log with hosts, or a log with a cluster, is replayed as Slurm would, unless a queue order says otherwise. */
export function suitedToLog(jobs: Jobs, given: Parameters): Parameters {
  const hasOrder = Object.keys(POLICIES.easy.parameters).some((name) => isSet(given[name]));
  const policy = isSet(given.policy)
    ? String(given.policy).trim()
    : mayUseNodes(jobs, given) && !hasOrder
      ? "slurm"
      : "easy";
  return withMachine(jobs, { ...given, policy }, [
    { policy, estimate: given.estimate, orderEstimate: given.orderEstimate },
  ]);
}

/**
 * The cluster field is read only if it may define pools, which an experiment's `policies` can also
 * ask for.
 */
export function replayFields(parameters: Parameters, jobs: Jobs): string[] {
  const policies = JSON.stringify(parameters.policies ?? "");
  const own = [parameters, ...entriesIn(parameters)].flatMap((each) => ownColumns(jobs, each));
  if (parameters.machine === "nodes" || /\b(nodes|slurm)\b/.test(policies))
    return [...CLUSTER_FIELDS, ...own];
  const isOnePool = isPooled(parameters as MachineOptions, jobs) && !policies.includes("machine");
  return [
    "submit",
    "wait",
    "runtime",
    ...SUBMITTED_WITH,
    ...(isOnePool ? [] : ["cluster"]),
    ...own,
  ];
}

/** Stored runs that name no machine were replayed on one pool. */
export const asOnePool = (parameters: Parameters, jobs: Jobs) => ({
  machine: isPooled(parameters as MachineOptions, jobs) ? (parameters.machine ?? "auto") : "pool",
});
