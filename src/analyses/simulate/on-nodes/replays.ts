import { median } from "d3-array";
import type { OnProgress } from "../../../contracts/experiment";
import { describeMisfits, describeSite, someOf } from "../../../engines/cluster/describe";
import type { Completed } from "../../../engines/cluster/infer/complete";
import { easyOnNodes, fcfsOnNodes } from "../../../engines/cluster/policies/easy";
import type { ClusterPolicy } from "../../../engines/cluster/policies/policy";
import { slurm } from "../../../engines/cluster/policies/slurm";
import { type ClusterSimulation, clusterSimulation } from "../../../engines/cluster/simulation";
import type { Site } from "../../../engines/cluster/site";
import { ownPolicyOnNodes } from "../../../engines/own/on-nodes";
import { UsageError } from "../../../trace/errors";
import { counted, formatDuration, listed } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import { isPath } from "../../../trace/method-names";
import type { LogUse } from "../../../trace/screening";
import { ownColumns } from "../own-columns";
import type { SimulateParameters } from "../parameters";
import { POLICIES } from "../policies";

const SCHEDULERS = { fcfs: fcfsOnNodes, easy: easyOnNodes, slurm } as Record<string, ClusterPolicy>;

/** The replays of a log on its cluster's nodes, under the policy that the parameters name. */
export function replaysOnNodes(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: OnProgress,
  original?: Jobs,
): ClusterSimulation {
  const { policy, processors, widest } = parameters;
  const scheduler = isPath(policy)
    ? ownPolicyOnNodes(policy)
    : SCHEDULERS[POLICIES[policy].onNodes ?? ""];
  if (!scheduler) {
    const able = Object.entries(POLICIES).flatMap(([id, { onNodes }]) => (onNodes ? id : []));
    throw new UsageError(
      `${policy} runs on pools of processors, and not on nodes. Set machine to partitions, or choose one of ${able.join(", ")}.`,
    );
  }
  if (processors || widest)
    throw new UsageError(
      `A cluster with nodes has no use for ${processors ? "processors" : "widest"}. Add or remove nodes with changes, or choose another policy and machine.`,
    );
  const bound: ClusterPolicy<void> = (machine, context) => scheduler(machine, context, parameters);
  return clusterSimulation(
    jobs,
    { ...parameters, ownColumns: ownColumns(jobs, parameters) },
    bound,
    onProgress,
    original,
  );
}

export const nodesPhrase = ({ nodes }: Site, { inferred }: Completed) =>
  counted(nodes.names.length, "node") +
  (inferred.includes("nodes") ? " inferred from the log" : "");

export function logUseOf(
  { rows, site, description, workload, replays }: ClusterSimulation,
  ...remarks: string[]
): LogUse {
  const count = workload.jobs.length - rows.length;
  const unrun = count > 0 ? [{ reason: "that never ran or fit no node", count }] : [];
  return {
    jobs: rows.length,
    machine: nodesPhrase(site, description),
    remarks: [
      ...(replays.length > 1 ? [`Results are means over ${replays.length} replays.`] : []),
      ...remarks,
    ],
    excluded: [...workload.excluded, ...unrun],
  };
}

/** Each job's median over some replays. */
export const mediansOf = (replays: Float64Array[]) =>
  replays.length === 1
    ? replays[0]
    : replays[0].map((_, job) => median(replays, (each) => each[job]) ?? NaN);

export const waitsIn = ({ replays }: ClusterSimulation) =>
  replays.map(({ schedule }) => schedule.wait);

/** Sentences on the cluster, on what of its configuration is not followed, and on the jobs that it cannot hold. */
export function describeCluster(
  jobs: Jobs,
  simulation: ClusterSimulation,
  { cluster }: Pick<SimulateParameters, "cluster">,
) {
  const { site, description, workload } = simulation;
  const unmodelled = cluster?.unmodelled ?? [];
  return [
    ...describeSite(site, description),
    ...(unmodelled.length > 0 ? [`The replay does not follow ${someOf(unmodelled)}.`] : []),
    ...describeMisfits(jobs, workload),
  ];
}

export function conventionsOf(
  { workload, replays, warmUp, scored, site }: ClusterSimulation,
  load: number,
) {
  const { jobs, heldAsRecorded, followed } = workload;
  const count = (holds: (job: (typeof jobs)[number]) => boolean) => jobs.filter(holds).length;
  const [withdrawn, underWay] = [
    count((job) => job.withdrawn < Infinity),
    count((job) => job.isUnderWay),
  ];
  const lacksUsage =
    warmUp === 0 &&
    site.number("PriorityWeightFairshare") > 0 &&
    !site.tables.accounts.some((row) => row.RawUsage);
  const preemptions = replays.map(({ outcome }) => outcome.preemptions);
  const notes = [
    ...workload.notes,
    replays.length > 1
      ? `Scheduling is chaotic, so the log is replayed ${replays.length} times, with the scheduler's clocks and the submissions moved by seconds. A metric is the mean over those replays, and a job's wait is its median.`
      : "The log is replayed once, so there are no intervals. Set replays for them.",
    "A job holds the CPUs, memory and GPUs that it was given, for its recorded run time.",
    load !== 1 && `Jobs arrive ${load} times as fast as recorded.`,
    withdrawn > 0 &&
      `Not scored: ${counted(withdrawn, "job")} that never started. Each holds its place until it was cancelled, or until the log ends.`,
    underWay > 0 && `Not scored: ${counted(underWay, "job")} already running when the log begins.`,
    warmUp > 0 &&
      `The first ${formatDuration(warmUp)} only build up fair share's usage, so only ${counted(scored.filter(Boolean).length, "later job")} are scored.`,
    lacksUsage && "Fair share starts with no past usage.",
    followed > 0 &&
      `The dependencies and array throttles of ${counted(followed, "job")} are followed.`,
    heldAsRecorded > 0 &&
      `Held until the recorded Eligible time, which is itself a result of scheduling and does not move with a change: ${counted(heldAsRecorded, "job")}.`,
    preemptions.some(Boolean) &&
      `A replay preempts ${listed.format([...new Set([Math.min(...preemptions), Math.max(...preemptions)])].map(String)).replace(" and ", " to ")} times. A requeued job's wait is that of all its attempts, and charts show its last.`,
  ];
  return notes.filter((note) => typeof note === "string");
}
