import { groups, max, median, range } from "d3-array";
import { mapped } from "../../../math/numbers";
import { type ClusterRow, groupedNodes, hostList } from "../../../trace/cluster/tables";
import { numberColumn } from "../../../trace/columns";
import { InputError } from "../../../trace/errors";
import { RUNTIME_SO_FAR } from "../../../trace/fields";
import { hostIndexOf } from "../../../trace/hosts";
import { Jobs } from "../../../trace/jobs";
import { nodeSizesOf } from "../../resources/node-sizes";
import { looseJobs, UNNAMED } from "../demands";

/** Jobs seldom fill a node's memory to the last MiB, so peaks this near are taken for one size. */
const SAME_MEMORY = 1.4;

/** A node with fewer jobs than this has had little chance to show its size. */
const FEW_JOBS = 100;

/** For each node, the values that a text column has for the jobs that ran there. */
export function seenOnNodes(
  log: Jobs,
  name: string,
  keeps = (_row: number) => true,
): Set<string>[] {
  const [hosts, { codes, texts }] = [log.texts("hosts"), log.texts(name)];
  const { names, starts, firsts, ends } = hostIndexOf(hosts.texts);
  const seen = names.map(() => new Set<string>());
  const done = new Set<number>();
  for (let row = 0; row < log.count; row++) {
    const list = hosts.codes[row];
    const pair = list * (texts.length + 1) + codes[row] + 1;
    if (list < 0 || done.has(pair) || !keeps(row)) continue;
    done.add(pair);
    for (let run = starts[list]; run < starts[list + 1]; run++)
      for (let node = firsts[run]; node < ends[run]; node++)
        seen[node].add(texts[codes[row]] ?? "");
  }
  return seen;
}

/** Each node's peak use, by all jobs and by those that are known to be spread evenly. */
function peaksOf(log: Jobs) {
  const data = log.pack(["submit", "wait", "runtime", RUNTIME_SO_FAR, "hosts", "gpus"]);
  const [cpus, held, asked] = log.valuesOf("processors", "allocatedMemory", "requestedMemory");
  const isLoose = looseJobs(log);
  return [true, false].map((withLoose) => {
    const column = (value: (row: number) => number) =>
      numberColumn(
        "",
        "number",
        mapped(cpus, (_, row) => (withLoose || !isLoose(row) ? value(row) : NaN)),
      );
    const amounts = {
      processors: column((row) => cpus[row]),
      requestedMemory: column((row) => held[row] || asked[row]),
    };
    return nodeSizesOf(new Jobs({ ...data, columns: { ...data.columns, ...amounts } })).peak;
  });
}

function jobsOnNodes(log: Jobs): Uint32Array {
  const { codes, texts } = log.texts("hosts");
  const { names, starts, firsts, ends } = hostIndexOf(texts);
  const [uses, counts] = [new Uint32Array(texts.length), new Uint32Array(names.length)];
  for (const list of codes) if (list >= 0) uses[list]++;
  for (const [list, count] of uses.entries())
    for (let run = starts[list]; run < starts[list + 1]; run++)
      for (let node = firsts[run]; node < ends[run]; node++) counts[node] += count;
  return counts;
}

/**
 * A node is as large as its peak use, and no smaller than most of its peers: the nodes whose names
 * differ only in a number, with the same GPU model. One that was seldom used is as large as any
 * node that is named like it and in the same partitions.
 */
export function inferNodes(log: Jobs): ClusterRow[] {
  const { names } = hostIndexOf(log.texts("hosts").texts);
  const [all, even] = peaksOf(log);
  const [cpus, memory] = (["cores", "memory"] as const).map((id) =>
    even[id].map((peak, node) => Math.ceil(peak || all[id][node])),
  );
  const gpus = all.gpus.map(Math.ceil);
  const nodes = log.values("nodes");
  const models = seenOnNodes(log, "gpuModel").map((seen) =>
    [...seen].filter((each) => /^[^+|:,]+$/.test(each)),
  );
  const features = seenOnNodes(log, "constraints", (row) => !(nodes[row] > 1)).map((seen) =>
    [
      ...new Set([...seen].flatMap((text) => (/^[\w.&-]+$/.test(text) ? text.split("&") : []))),
    ].sort(),
  );
  const used = range(names.length).filter((node) => cpus[node] > 0 || gpus[node] > 0);
  if (used.length === 0)
    throw new InputError(
      "No job ran on a host with a known size, so the log shows no node. Describe the cluster.",
    );
  const kindOf = (node: number) =>
    `${names[node].replace(/\d+(\D*)$/, "$1")} ${models[node]} ${gpus[node] > 0}`;
  const [counts, partitions] = [jobsOnNodes(log), seenOnNodes(log, "partition")];
  const familyOf = (node: number) =>
    `${names[node].replace(/\d/g, "")} ${models[node]} ${gpus[node] > 0} ${[...partitions[node]].sort()}`;
  for (const [, family] of groups(used, familyOf))
    for (const amounts of [cpus, gpus, memory]) {
      const largest = max(family, (node) => amounts[node]) ?? 0;
      for (const node of family) if (counts[node] < FEW_JOBS) amounts[node] = largest;
    }
  const rows = groups(used, kindOf).flatMap(([, peers]) => {
    for (const amounts of [cpus, gpus, memory]) {
      const usual = Math.floor(median(peers, (node) => amounts[node]) ?? 0);
      const reached = max(peers, (node) => (amounts[node] <= usual ? amounts[node] : 0)) ?? 0;
      for (const node of peers) amounts[node] = Math.max(amounts[node], reached);
    }
    const sizes = [...new Set(peers.map((node) => memory[node]))];
    return peers.map((node) => {
      const RealMemory = max(sizes, (size) => (size <= SAME_MEMORY * memory[node] ? size : 0));
      const model = models[node].length === 1 ? `:${models[node][0]}` : "";
      return {
        NodeName: names[node],
        // A log with no CPU counts never runs short of them.
        CPUs: `${cpus[node] || 1}`,
        RealMemory: RealMemory ? `${RealMemory}` : "",
        Gres: gpus[node] > 0 ? `gpu${model}:${Math.min(999, gpus[node])}` : "",
        Features: features[node].join(),
      };
    });
  });
  return groupedNodes(rows);
}

/** Each partition of the log, with the nodes that its jobs ran on, or with all if it names none. */
export function inferPartitions(log: Jobs, nodes: string[]): ClusterRow[] {
  const { names } = hostIndexOf(log.texts("hosts").texts);
  const known = new Set(nodes);
  const hosts = new Map<string, string[]>();
  const { codes, texts } = log.texts("partition");
  const used = new Set<number>(codes);
  for (const code of used)
    for (const name of (texts[code] ?? UNNAMED).split(",")) hosts.set(name.trim(), []);
  for (const [node, seen] of seenOnNodes(log, "partition").entries())
    for (const name of known.has(names[node]) ? seen : [])
      hosts.get(name || UNNAMED)?.push(names[node]);
  const namesHosts = names.some((name) => known.has(name));
  return [...hosts]
    .filter(([name]) => name !== "")
    .sort()
    .map(([PartitionName, own]) => ({
      PartitionName,
      Nodes: hostList(namesHosts && hosts.size > 1 ? own : nodes),
    }));
}
