import { greatest, groups, max, mean, sum } from "d3-array";
import { inferNodes } from "../../engines/cluster/infer/nodes";
import { MILLI, nodesOf } from "../../engines/cluster/nodes";
import { cached } from "../../math/cache";
import { gather } from "../../math/order";
import { hasNodes } from "../../trace/cluster/has-nodes";
import { type Cluster, checkTables } from "../../trace/cluster/tables";
import type { Jobs } from "../../trace/jobs";
import { recordedUse } from "../../trace/recorded-use";
import type { Resource } from "../inputs/resources";
import { sliceOf } from "../inputs/slice";
import type { Assumptions } from "./declaration";
import { idleIn } from "./idle";

const TASKS_PER_SERVER = 8;

/** The cluster's commonest kind of node, from its description or else from the log's hosts. */
const commonestNode = cached((jobs: Jobs, cluster?: Cluster) => {
  checkTables({ nodes: cluster?.nodes });
  const canInfer = hasNodes(jobs) && jobs.has("processors") && jobs.has("wait");
  const { cpus, memory, gpus } = nodesOf(cluster?.nodes ?? (canInfer ? inferNodes(jobs) : []));
  const kinds = groups(cpus.keys(), (node) => [cpus[node], memory[node], gpus[node]].join());
  const node = greatest(kinds, ([, all]) => all.length)?.[1][0];
  if (node === undefined) return undefined;
  const whose = cluster?.nodes ? "in the cluster's description" : "that the log's hosts show";
  return { cpu: cpus[node] / MILLI, memory: memory[node], gpus: gpus[node] / MILLI, whose };
});

/**
 * The jobs to replay, and the servers' resources. Where use is recorded, only jobs that record it are
 * taken. Where the nodes are known, a server is the commonest, and only jobs that fit it are taken.
 */
export function sizedSlice(jobs: Jobs, given: Assumptions) {
  const [first] = idleIn(jobs);
  const use = first && recordedUse(jobs, first.id);
  const recording = use && {
    keeps: (job: number) => use.shareOf(job) >= 0,
    that: "record their use",
  };
  const isSized = given.serverCpu ?? given.serverMemory ?? given.serverGpus;
  const node = isSized ? undefined : commonestNode(jobs, given.cluster);
  const [runtime, cpus, gpus] = jobs.valuesOf("runtime", "processors", "gpus");
  const memory = jobs.values(jobs.has("requestedMemory") ? "requestedMemory" : "memory");
  const fitting = node && {
    keeps: (job: number) =>
      cpus[job] <= node.cpu &&
      !(memory[job] > node.memory || gpus[job] > node.gpus) &&
      (recording?.keeps(job) ?? runtime[job] * cpus[job] > 0),
    that: `${recording ? `${recording.that} and ` : ""}fit one node`,
  };
  const isOnNodes = fitting && runtime.some((_, job) => fitting.keeps(job));
  const slice = sliceOf(jobs, given, isOnNodes ? fitting : recording);
  const server = isOnNodes ? node : undefined;

  const largest = (requests: Float64Array) => max(requests) ?? 0;
  const defaultCpu =
    server?.cpu ??
    Math.max(largest(slice.cpu), roundedUp(TASKS_PER_SERVER * (mean(slice.cpu) ?? 0)));
  const other = (
    about: Pick<Resource, "name" | "unit" | "requests"> & {
      parameter: "serverMemory" | "serverGpus";
    },
    ofNode = Infinity,
  ): Resource => ({
    ...about,
    holder: "server",
    capacity:
      given[about.parameter] ??
      (ofNode < Infinity
        ? ofNode
        : Math.max(
            largest(about.requests),
            roundedUp((defaultCpu * sum(about.requests)) / sum(slice.cpu)),
          )),
  });
  const held = gather(jobs.numbers("gpus"), slice.rows).map((each) => each || 0);
  return {
    slice,
    node: server?.whose,
    cpu: {
      name: "CPU",
      holder: "server",
      parameter: "serverCpu",
      unit: "number",
      requests: slice.cpu,
      capacity: given.serverCpu ?? defaultCpu,
    } as Resource,
    memory:
      slice.memory &&
      other(
        {
          name: "memory",
          parameter: "serverMemory",
          unit: slice.memoryUnit,
          requests: slice.memory,
        },
        server?.memory,
      ),
    gpus:
      largest(held) > 0
        ? other(
            { name: "GPUs", parameter: "serverGpus", unit: "number", requests: held },
            server?.gpus,
          )
        : undefined,
  };
}

/** To two significant digits. */
function roundedUp(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number((Math.ceil(value / step - 1e-9) * step).toPrecision(2));
}
