import { hostIndexOf } from "../../trace/hosts";
import type { Jobs } from "../../trace/jobs";
import { FreeRanges } from "../scheduling/free-ranges";
import type { Blocks } from "../scheduling/occupancy";
import { startsAndEnds } from "../scheduling/peak-use";
import type { Schedule } from "../scheduling/schedule";
import { MILLI, type Share } from "./nodes";
import type { Site } from "./site";

type Held = Pick<Share, "node" | "cpus" | "gpus">;

/** A Gantt chart with a row of height 1 for each node. A job is as high as its share of the node's CPUs. */
export function layOutOnNodes(
  { start, end }: Pick<Schedule, "start" | "end">,
  { nodes }: Site,
  sharesOf: (job: number) => Held[],
): Blocks {
  // A log with no CPU counts has only GPUs to show.
  const byGpus = Array.from(nodes.cpus, (cpus, node) => cpus <= MILLI && nodes.gpus[node] > 0);
  const spaces = byGpus.map(
    (isByGpus, node) => new FreeRanges((isByGpus ? nodes.gpus : nodes.cpus)[node]),
  );
  const first = new Uint32Array(start.length);
  const [owners, hosts, bottoms, tops]: number[][] = [[], [], [], []];
  for (const event of startsAndEnds(start, end)) {
    const job = event >= 0 ? event : ~event;
    if (event >= 0) first[job] = owners.length;
    for (const { node, cpus, gpus } of event >= 0 ? sharesOf(job) : [])
      spaces[node].take(byGpus[node] ? gpus : cpus, {
        add(bottom, top) {
          owners.push(job);
          hosts.push(node);
          bottoms.push(bottom);
          tops.push(top);
        },
      });
    for (let block = first[job]; event < 0 && owners[block] === job; block++)
      spaces[hosts[block]].release(bottoms[block], tops[block]);
  }
  const inRows = (edges: number[]) =>
    Float64Array.from(edges, (edge, block) => hosts[block] + edge / spaces[hosts[block]].height);
  return {
    first,
    job: Uint32Array.from(owners),
    bottom: inRows(bottoms),
    top: inRows(tops),
    edges: [0, spaces.length],
    nodes: nodes.names,
  };
}

/** A job's recorded hosts, each with an even share of it. */
export function recordedShares(log: Jobs, site: Site): (row: number) => Held[] {
  const { codes, texts } = log.texts("hosts");
  const { names, starts, firsts, ends, sizes } = hostIndexOf(texts);
  const places = names.map((name) => site.nodesIn(name)[0]);
  const [cpus, gpus] = log.valuesOf("processors", "gpus");
  return (row) => {
    const [list, shares] = [codes[row], [] as Held[]];
    const each = (amount: number) => Math.floor((MILLI * amount) / sizes[list]) || 0;
    for (let run = starts[list]; run < starts[list + 1]; run++)
      for (let host = firsts[run]; host < ends[run]; host++)
        if (places[host] !== undefined)
          shares.push({ node: places[host], cpus: each(cpus[row]), gpus: each(gpus[row]) });
    return shares;
  };
}
