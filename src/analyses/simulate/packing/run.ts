import { mean, range, sum } from "d3-array";
import type { Result, RunContext } from "../../../contracts/analysis";
import { textReader } from "../../../engines/cluster/demands";
import { inferNodes } from "../../../engines/cluster/infer/nodes";
import {
  FreeResources,
  gpusNeeded,
  MILLI,
  modelsIn,
  type Need,
  nodesOf,
} from "../../../engines/cluster/nodes";
import { type PackingCurves, pack } from "../../../engines/cluster/packing";
import { meanInterval } from "../../../math/intervals";
import { seededRandom } from "../../../math/random";
import { checkTables } from "../../../trace/cluster/tables";
import { InputError } from "../../../trace/errors";
import { counted } from "../../../trace/format";
import type { Jobs } from "../../../trace/jobs";
import type { PackingParameters } from "./declaration";

/** For the jobs of the partitions in which any has a GPU, what each needs on each of its nodes. Equal needs are one object. */
function needsOf(jobs: Jobs): { needs: Need[]; isOfSomePartitions: boolean } {
  const [cpus, memory, gpus, nodes] = jobs.valuesOf(
    "processors",
    "requestedMemory",
    "gpus",
    "nodes",
  );
  const [modelOf, { codes }] = [textReader(jobs, "requestedGpuModel"), jobs.texts("partition")];
  const withGpus = new Set<number>(codes.filter((_, row) => gpus[row] > 0));
  const known = new Map<string, Need>();
  const needs = range(jobs.count).flatMap((row) => {
    if (!(gpus[row] >= 0 && withGpus.has(codes[row]))) return [];
    const count = Math.ceil(nodes[row]) || 1;
    const need = {
      cpus: Math.round((MILLI * cpus[row]) / count) || 0,
      memory: Math.floor(memory[row] / count) || 0,
      gpus: gpusNeeded(gpus[row] / count),
      models: modelsIn(modelOf(row)),
    };
    const key = Object.values(need).join();
    if (!known.has(key)) known.set(key, need);
    return Array<Need>(count).fill(known.get(key) as Need);
  });
  return { needs, isOfSomePartitions: codes.some((code) => !withGpus.has(code)) };
}

export function run(
  jobs: Jobs,
  { placement, demand, repeats, seed, cluster = {} }: PackingParameters,
  { onProgress }: RunContext<PackingCurves>,
): Result<PackingCurves> {
  jobs.require("gpus", "packing");
  checkTables(cluster);
  if (!cluster.nodes && !jobs.has("hosts"))
    throw new InputError(
      "Packing needs the cluster's nodes. Open a table of them, with each one's name, CPUs, memory and GPUs, or what scontrol show nodes prints.",
    );
  const { needs, isOfSomePartitions } = needsOf(jobs);
  const nodes = nodesOf(
    (cluster.nodes ?? inferNodes(jobs)).filter(({ Gres }) => Gres || !isOfSomePartitions),
  );
  const empty = new FreeResources(nodes);
  const fitting = new Set(
    [...new Set(needs)].filter((need) => nodes.names.some((_, node) => empty.fits(node, need))),
  );
  if (![...fitting].some(({ gpus }) => gpus > 0))
    throw new InputError(
      "No job with GPUs fits a node of this cluster, so there is nothing to pack.",
    );
  const misfits = needs.filter((need) => !fitting.has(need)).length;

  const trials = range(repeats).map((repeat) => {
    onProgress?.(repeat / repeats);
    return pack(
      nodes,
      needs,
      placement,
      demand,
      [0, 1].map((stream) => seededRandom(1000 * (seed + repeat) + stream)),
    );
  });
  const meanCurve = (name: keyof PackingCurves) =>
    trials[0][name].map((_, step) => mean(trials, (trial) => trial[name][step]) ?? NaN);
  const {
    mean: gpuAllocation,
    low,
    high,
  } = meanInterval(trials.map(({ allocated }) => allocated.at(-1) ?? NaN));
  return {
    values: { gpuAllocation, low, high: Math.min(1, high) },
    tables: [],
    columns: {},
    notes: [
      `The cluster has ${counted(sum(nodes.gpus) / MILLI, "GPU")} on ${counted(nodes.gpus.filter(Boolean).length, "node")}${cluster.nodes ? "" : ", as inferred from the log"}.`,
      "Jobs are drawn at random and never end. One that finds no room is dropped, and a job of several nodes counts as one for each.",
      ...(isOfSomePartitions
        ? [
            "The nodes without GPUs are left out, and so are the partitions in which no job has one.",
          ]
        : []),
      ...(misfits > 0
        ? [
            `Too large for any node: ${counted(misfits, "job")}. They count as demand, and are dropped.`,
          ]
        : []),
    ],
    model: { allocated: meanCurve("allocated"), fragmented: meanCurve("fragmented") },
  };
}
