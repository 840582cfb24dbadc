import { least, range, sum } from "d3-array";
import type { Numbers } from "../math/numbers";
import type { Random } from "../math/random";

// The sample's machine. Jobs without GPUs may run on any node, but go to those with GPUs last.

const CORES = 8;
const GPUS = 4;
/** No job asks for more, so a node's memory is never short. */
export const GIBIBYTES_A_CORE = 8;
const KINDS = [
  { prefix: "c", count: 20, model: "" },
  { prefix: "v", count: 6, model: "v100" },
  { prefix: "a", count: 6, model: "a100" },
];

export const MACHINE_NOTE = `${sum(KINDS, ({ count }) => count)} nodes of ${CORES} cores and ${CORES * GIBIBYTES_A_CORE} GiB. Those whose names start with a or v have ${GPUS} GPUs.`;

/** With what is free on it. */
interface Node {
  name: string;
  model: string;
  cores: number;
  gpus: number;
}

interface Share {
  node: Node;
  cores: number;
  gpus: number;
}

export interface Placement {
  hosts: string[];
  gpus: number;
  model: string;
}

interface Schedule {
  start: Numbers;
  runtime: Numbers;
  processors: Numbers;
}

/** Puts a schedule on nodes. A job that wants GPUs runs without if none are free when it starts. */
export function placeJobs(
  { start, runtime, processors }: Schedule,
  wantsGpus: (job: number) => boolean,
  random: Random,
): Placement[] {
  const nodes = KINDS.flatMap(({ prefix, count, model }) =>
    range(1, count + 1).map((number): Node => {
      const name = prefix + `${number}`.padStart(2, "0");
      return { name, model, cores: CORES, gpus: model ? GPUS : 0 };
    }),
  );
  const give = (shares: Share[], sign: number) => {
    for (const { node, cores, gpus } of shares) {
      node.cores += sign * cores;
      node.gpus += sign * gpus;
    }
  };
  const placements = new Array<Placement>(start.length);
  let running: { end: number; shares: Share[] }[] = [];
  for (const job of range(start.length).sort((a, b) => start[a] - start[b])) {
    for (const { end, shares } of running) if (end <= start[job]) give(shares, 1);
    running = running.filter(({ end }) => end > start[job]);
    const shares =
      (wantsGpus(job) && withGpus(nodes, processors[job], random)) ||
      withoutGpus(nodes, processors[job], random);
    give(shares, -1);
    running.push({ end: start[job] + runtime[job], shares });
    const gpus = sum(shares, (share) => share.gpus);
    const hosts = shares.map(({ node }) => node.name).sort();
    placements[job] = { hosts, gpus, model: gpus > 0 ? shares[0].node.model : "" };
  }
  return placements;
}

/** A GPU for every two cores, all of one model, on as few nodes as can be. */
function withGpus(nodes: Node[], processors: number, random: Random): Share[] | undefined {
  const cores = Math.min(processors, CORES);
  const gpus = Math.ceil((cores * GPUS) / CORES);
  const count = processors / cores;
  for (const model of random() < 0.6 ? ["a100", "v100"] : ["v100", "a100"]) {
    const fitting = nodes
      .filter((node) => node.model === model && node.cores >= cores && node.gpus >= gpus)
      .sort((a, b) => a.cores - b.cores);
    if (fitting.length >= count)
      return fitting.slice(0, count).map((node) => ({ node, cores, gpus }));
  }
  return undefined;
}

/** Best fit, with ties broken by chance. */
function withoutGpus(nodes: Node[], processors: number, random: Random): Share[] {
  const shares: Share[] = [];
  const free = new Set(nodes.filter(({ cores }) => cores > 0));
  for (let left = processors; left > 0; ) {
    const wanted = Math.min(left, CORES);
    const misfit = ({ cores, model }: Node) =>
      (cores >= wanted ? cores - wanted : 2 * CORES + wanted - cores) + (model ? CORES : 0);
    const node = least(free, (each) => misfit(each) + random()) as Node;
    const cores = Math.min(left, node.cores);
    shares.push({ node, cores, gpus: 0 });
    free.delete(node);
    left -= cores;
  }
  return shares;
}
