import { least, range, sum } from "d3-array";
import { replayUnderEasy } from "../engines/scheduling/policies/backfilling";
import type { Random } from "../math/random";

// The sample's machine. Each partition has its own nodes and its own queue.

const CORES = 8;
const GPUS = 4;
export const CORES_A_GPU = CORES / GPUS;
/** No job asks for more, so a node's memory is never short. */
export const GIBIBYTES_A_CORE = 8;
/** Each partition's number of nodes. Those with GPUs are named after the model. */
const NODES = { cpu: 20, a100: 8, v100: 4 };
export type Partition = keyof typeof NODES;

export const coresIn = (partition: Partition) => CORES * NODES[partition];

export const MACHINE_NOTE = `${sum(Object.values(NODES))} nodes of ${CORES} cores and ${CORES * GIBIBYTES_A_CORE} GiB, in three partitions. Those of a100 and v100 have ${GPUS} GPUs.`;

export interface Request {
  partition: Partition;
  eligible: number;
  runtime: number;
  processors: number;
}

export interface Placement {
  start: number;
  hosts: string[];
}

/** With its free cores. */
interface Node {
  name: string;
  cores: number;
}

interface Share {
  node: Node;
  cores: number;
}

/** When and where each job runs. */
export function schedule(requests: Request[], random: Random): Placement[] {
  const placements = new Array<Placement>(requests.length);
  for (const partition of Object.keys(NODES) as Partition[]) {
    const rows = range(requests.length)
      .filter((row) => requests[row].partition === partition)
      .sort((a, b) => requests[a].eligible - requests[b].eligible);
    const [submit, runtime, width] = (["eligible", "runtime", "processors"] as const).map((field) =>
      Float64Array.from(rows, (row) => requests[row][field]),
    );
    const start = replayUnderEasy({
      processors: coresIn(partition),
      submit,
      runtime,
      width,
      limit: runtime,
    });
    const nodes = range(1, NODES[partition] + 1).map((number) => ({
      name: partition[0] + `${number}`.padStart(2, "0"),
      cores: CORES,
    }));
    let running: { end: number; shares: Share[] }[] = [];
    for (const job of range(rows.length).sort((a, b) => start[a] - start[b])) {
      for (const { end, shares } of running)
        if (end <= start[job]) for (const { node, cores } of shares) node.cores += cores;
      running = running.filter(({ end }) => end > start[job]);
      const shares = takeCores(nodes, width[job], random);
      running.push({ end: start[job] + runtime[job], shares });
      placements[rows[job]] = {
        start: start[job],
        hosts: shares.map(({ node }) => node.name).sort(),
      };
    }
  }
  return placements;
}

/** Best fit, with ties broken by chance. */
function takeCores(nodes: Node[], processors: number, random: Random): Share[] {
  const shares: Share[] = [];
  for (let left = processors; left > 0; ) {
    const wanted = Math.min(left, CORES);
    const misfit = ({ cores }: Node) => (cores >= wanted ? cores - wanted : CORES + wanted - cores);
    const free = nodes.filter(({ cores }) => cores > 0);
    const node = least(free, (each) => misfit(each) + random()) as Node;
    const cores = Math.min(left, node.cores);
    shares.push({ node, cores });
    node.cores -= cores;
    left -= cores;
  }
  return shares;
}
