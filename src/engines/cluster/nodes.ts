import { readGpus } from "../../trace/cluster/cells";
import { type ClusterRow, eachNode } from "../../trace/cluster/tables";

/** CPUs and GPUs are counted in thousandths, so that sums of fractions are exact. */
export const MILLI = 1000;

/** Thousandths of CPUs and of GPUs, and MiB. */
export interface Amounts {
  cpus: number;
  memory: number;
  gpus: number;
}

export const AMOUNTS = ["cpus", "memory", "gpus"] as const;

export type AmountsByNode = Record<keyof Amounts, Float64Array>;

export interface Nodes extends AmountsByNode {
  names: string[];
  weight: Float64Array;
  features: string[][];
  /** Node i has the devices from `firstGpu[i]` up to `firstGpu[i + 1]`. */
  firstGpu: Uint32Array;
  /** Of each device. */
  models: string[];
}

/** What a job needs on one node. */
export interface Need extends Amounts {
  /** The GPU models that will do, if not any. */
  models?: string[];
}

/** What a job holds on one node. */
export interface Share extends Amounts {
  node: number;
  devices: number[];
}

/** A node whose memory is not stated, or not handed out, never runs short of it. */
export function nodesOf(rows: ClusterRow[], countsMemory = true): Nodes {
  const all = [...eachNode(rows).values()];
  const devices = all.map(({ Gres }) => (Gres && readGpus(Gres)) || []);
  const firstGpu = new Uint32Array(all.length + 1);
  for (const [node, { length }] of devices.entries()) firstGpu[node + 1] = firstGpu[node] + length;
  return {
    names: all.map(({ NodeName = "" }) => NodeName),
    cpus: Float64Array.from(all, ({ CPUs }) => Math.round(MILLI * Number(CPUs || 1))),
    memory: Float64Array.from(all, ({ RealMemory }) =>
      countsMemory && RealMemory ? Math.round(Number(RealMemory)) : Infinity,
    ),
    gpus: Float64Array.from(devices, ({ length }) => MILLI * length),
    weight: Float64Array.from(all, ({ Weight }) => Number(Weight || 1)),
    features: all.map(({ Features }) => Features?.split(",").map((each) => each.trim()) ?? []),
    firstGpu,
    models: devices.flat(),
  };
}

/** More than one GPU is always whole ones. */
export const gpusNeeded = (gpus: number) =>
  gpus > 1 ? MILLI * Math.ceil(gpus) : Math.round(MILLI * gpus) || 0;

/** As the log writes those that a job accepts: `a100`, or `V100|P100`. */
export const modelsIn = (text = "") => (text ? text.toLowerCase().split(/[|+,]/) : undefined);

/** A GPU of no stated model may be of any. */
export const isOfModel = (model: string, models?: string[]) =>
  !models || !model || models.includes(model);

export const copyOf = ({ cpus, memory, gpus }: AmountsByNode): AmountsByNode => ({
  cpus: cpus.slice(),
  memory: memory.slice(),
  gpus: gpus.slice(),
});

/** What is free on each node and on each GPU. */
export class FreeResources implements AmountsByNode {
  readonly nodes: Nodes;
  readonly cpus: Float64Array;
  readonly memory: Float64Array;
  readonly gpus: Float64Array;
  readonly devices: Float64Array;

  constructor(nodes: Nodes) {
    this.nodes = nodes;
    ({ cpus: this.cpus, memory: this.memory, gpus: this.gpus } = copyOf(nodes));
    this.devices = new Float64Array(nodes.models.length).fill(MILLI);
  }

  fits(node: number, need: Need): boolean {
    if (this.cpus[node] < need.cpus || this.memory[node] < need.memory) return false;
    if (need.gpus === 0) return true;
    if (this.gpus[node] < need.gpus) return false;
    const { firstGpu } = this.nodes;
    let wanted = need.gpus;
    for (let device = firstGpu[node]; wanted > 0 && device < firstGpu[node + 1]; device++)
      if (this.suits(device, need)) wanted -= MILLI;
    return wanted <= 0;
  }

  /** A fraction of a GPU must fit within one device. */
  suits(device: number, { gpus, models }: Need): boolean {
    return (
      this.devices[device] >= Math.min(gpus, MILLI) && isOfModel(this.nodes.models[device], models)
    );
  }

  /** The devices of a node that suit a need, the fullest first. */
  devicesFor(node: number, need: Need): number[] {
    const { firstGpu } = this.nodes;
    const found: number[] = [];
    for (let device = firstGpu[node]; need.gpus > 0 && device < firstGpu[node + 1]; device++)
      if (this.suits(device, need)) found.push(device);
    return found.sort((a, b) => this.devices[a] - this.devices[b]);
  }

  /** For a need that fits, some number of times. */
  shareOf(node: number, need: Need, times = 1, suited = this.devicesFor(node, need)): Share {
    const devices = suited.slice(0, Math.ceil(need.gpus / MILLI));
    return { node, cpus: times * need.cpus, memory: times * need.memory, gpus: need.gpus, devices };
  }

  /** Whether these very CPUs, memory and devices are free. */
  hasRoomFor({ node, cpus, memory, gpus, devices }: Share): boolean {
    const isFree = (device: number) => this.devices[device] >= gpus / devices.length;
    return this.cpus[node] >= cpus && this.memory[node] >= memory && devices.every(isFree);
  }

  take(shares: Share[]): void {
    for (const share of shares) this.#add(share, -1);
  }

  release(shares: Share[]): void {
    for (const share of shares) this.#add(share, 1);
  }

  #add({ node, cpus, memory, gpus, devices }: Share, sign: number): void {
    this.cpus[node] += sign * cpus;
    this.memory[node] += sign * memory;
    this.gpus[node] += sign * gpus;
    for (const device of devices) this.devices[device] += (sign * gpus) / devices.length;
  }
}
