import { groups, max, mean, range, sort, sum } from "d3-array";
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
const JOBS_SAMPLED = 2000;

/**
 * The cluster's commonest kind of node that half of the jobs fit, from its description or else from
 * the log's hosts.
 */
const commonestNode = cached((jobs: Jobs, cluster?: Cluster) => {
  checkTables({ nodes: cluster?.nodes });
  const canInfer = hasNodes(jobs) && jobs.has("processors") && jobs.has("wait");
  const nodes = nodesOf(cluster?.nodes ?? (canInfer ? inferNodes(jobs) : []));
  const [cpus, gpus] = jobs.valuesOf("processors", "gpus");
  const memory = jobs.values(jobs.has("requestedMemory") ? "requestedMemory" : "memory");
  const all = Array.from(nodes.cpus, (milli, i) => ({
    cpu: milli / MILLI,
    memory: nodes.memory[i],
    gpus: nodes.gpus[i] / MILLI,
  }));
  const fits = (node: (typeof all)[0], job: number) =>
    cpus[job] <= node.cpu && !(memory[job] > node.memory || gpus[job] > node.gpus);
  const sample = range(0, jobs.count, Math.ceil(jobs.count / JOBS_SAMPLED));
  const node = sort(
    groups(all, (each) => Object.values(each).join()),
    ([, alike]) => -alike.length,
  )
    .map(([, [first]]) => first)
    .find((each) => sample.filter((job) => fits(each, job)).length >= sample.length / 2);
  const whose = cluster?.nodes ? "in the cluster's description" : "that the log's hosts show";
  return node && { ...node, whose, fits: (job: number) => fits(node, job) };
});

/**
 * The jobs to replay, and the servers' resources. Where use is recorded, only jobs that record it are
 * taken. Where the nodes are known, a server is one of them, and only jobs that fit it are taken.
 */
export function sizedSlice(jobs: Jobs, given: Assumptions) {
  const [first] = idleIn(jobs);
  const use = first && recordedUse(jobs, first.id);
  const isSized = given.serverCpu ?? given.serverMemory ?? given.serverGpus;
  const server = isSized ? undefined : commonestNode(jobs, given.cluster);
  const slice = sliceOf(jobs, given, {
    keeps: (job) => (!use || use.shareOf(job) >= 0) && (!server || server.fits(job)),
    that: [use && "record their use", server && "fit one node"].filter(Boolean).join(" and "),
  });
  // With neither its use nor a server's size known, memory would bind only because it was sized to.
  const ignoresMemory =
    use &&
    !recordedUse(jobs, "memory") &&
    !((given.serverMemory ?? server?.memory ?? NaN) < Infinity);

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
    memory: ignoresMemory
      ? undefined
      : slice.memory &&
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
