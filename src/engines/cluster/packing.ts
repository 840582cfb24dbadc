import { bisectRight, cumsum, groups, max, range, rollups, sum } from "d3-array";
import { portableExp, type Random } from "../../math/random";
import { FreeResources, isOfModel, MILLI, type Need, type Nodes, type Share } from "./nodes";

// After Weng et al., "Beware of Fragmentation": jobs arrive and never leave.

export type Placement = "random" | "first-fit" | "best-fit" | "fragmentation";

/** The typical needs are the commonest that cover this share of the jobs. */
const TYPICAL_SHARE = 0.95;
/** The state is noted at each multiple of this share of the cluster's GPUs that has been asked for. */
export const DEMAND_STEP = 0.02;

/** A need, with its share of the typical jobs. Memory plays no part in it. */
type Typical = Need & { weight: number };

export function typicalNeeds(needs: Need[]): Typical[] {
  const kinds = rollups(
    needs,
    (alike) => ({ ...alike[0], memory: 0, weight: alike.length }),
    ({ cpus, gpus, models }) => `${cpus} ${gpus} ${models}`,
  )
    .map(([, kind]) => kind)
    .sort((a, b) => b.weight - a.weight);
  let covered = 0;
  const typical = kinds.filter(({ weight }) => {
    const isNeeded = covered < TYPICAL_SHARE * needs.length;
    if (isNeeded) covered += weight;
    return isNeeded;
  });
  return typical.map((kind) => ({ ...kind, weight: kind.weight / covered }));
}

/** Typical needs that a kind of node meets alike: as many GPUs, on the same devices. */
interface Alike {
  gpus: number;
  /** Counted from the node's first. */
  devices: number[];
  /** In rising order, and the total weight of the needs up to each. */
  cpus: number[];
  weights: Float64Array;
}

function alikeOn(models: string[], typical: Typical[]): Alike[] {
  const devicesOf = (need: Need) =>
    range(models.length).filter((device) => isOfModel(models[device], need.models));
  const usable = typical.filter((need) => need.gpus > 0 && devicesOf(need).length > 0);
  return groups(usable, (need) => `${need.gpus} ${devicesOf(need)}`).map(([, needs]) => ({
    gpus: needs[0].gpus,
    devices: devicesOf(needs[0]),
    cpus: needs.sort((a, b) => a.cpus - b.cpus).map(({ cpus }) => cpus),
    weights: cumsum(needs, ({ weight }) => weight),
  }));
}

/** Gives the free thousandths of a node's GPUs that a typical job could not use. */
export function fragmentMeter(free: FreeResources, typical: Typical[]): (node: number) => number {
  const { firstGpu, models, names } = free.nodes;
  const kinds = new Map<string, Alike[]>();
  const alikeByNode = names.map((_, node) => {
    const own = models.slice(firstGpu[node], firstGpu[node + 1]);
    const key = JSON.stringify(own);
    if (!kinds.has(key)) kinds.set(key, alikeOn(own, typical));
    return kinds.get(key) as Alike[];
  });
  return (node) => {
    let fragments = free.gpus[node];
    for (const { gpus, devices, cpus, weights } of alikeByNode[node]) {
      if (free.gpus[node] < gpus || free.cpus[node] < cpus[0]) continue;
      let usable = 0;
      for (let i = 0; i < devices.length; i++) {
        const left = free.devices[firstGpu[node] + devices[i]];
        if (left >= Math.min(gpus, MILLI)) usable += left;
      }
      if (usable >= gpus) fragments -= usable * weights[bisectRight(cpus, free.cpus[node]) - 1];
    }
    return fragments;
  };
}

/** A share of a node that fits, with its score. The highest wins, and ties go to the first node. */
type Offer = { share: Share; score: number };
const NO_ROOM = -Infinity;
type Scorer = (node: number, need: Need) => Offer;

function scorerOf(
  placement: Placement,
  free: FreeResources,
  fragmentsOn: (node: number) => number,
): Scorer {
  const [mostCpus, mostGpus] = [free.nodes.cpus, free.nodes.gpus].map(
    (amounts) => max(amounts) || 1,
  );
  if (placement !== "fragmentation")
    return (node, need) => {
      const left =
        (free.cpus[node] - need.cpus) / mostCpus + (free.gpus[node] - need.gpus) / mostGpus;
      return { share: free.shareOf(node, need), score: placement === "best-fit" ? -left : 0 };
    };
  const { models } = free.nodes;
  return (node, need) => {
    const before = fragmentsOn(node);
    const suited = free.devicesFor(node, need);
    const isFraction = need.gpus > 0 && need.gpus < MILLI;
    const isNew = (device: number, i: number) =>
      free.devices[device] !== free.devices[suited[i - 1]] ||
      models[device] !== models[suited[i - 1]];
    const choices = isFraction ? suited.filter(isNew).map((device) => [device]) : [suited];
    const offers = choices.map((devices) => {
      const share = free.shareOf(node, need, 1, devices);
      free.take([share]);
      const reduction = (before - fragmentsOn(node)) / MILLI;
      free.release([share]);
      // The authors' score is this coarse, and does better than the exact reduction.
      return { share, score: Math.floor(100 / (1 + portableExp(-reduction))) };
    });
    return offers.reduce((best, offer) => (offer.score > best.score ? offer : best));
  };
}

/** Shares of the cluster's GPUs, at each step of demand from 0. */
export interface PackingCurves {
  allocated: number[];
  fragmented: number[];
}

/** Draws jobs until they ask for `demand` times the cluster's GPUs, and places or drops each. */
export function pack(
  nodes: Nodes,
  needs: Need[],
  placement: Placement,
  demand: number,
  /** The jobs are drawn apart from the random placements, so that every placement gets the same ones. */
  [draw, chance]: Random[],
): PackingCurves {
  const free = new FreeResources(nodes);
  const fragmentsOn = fragmentMeter(free, typicalNeeds(needs));
  const scoreOn = scorerOf(placement, free, fragmentsOn);
  const [all, capacity] = [range(nodes.names.length), sum(nodes.gpus)];
  /** By need, each node's score, which holds until something is placed there. */
  const scores = new Map<Need, Float64Array>();
  const curves: PackingCurves = { allocated: [], fragmented: [] };
  function note(): void {
    curves.allocated.push(1 - sum(free.gpus) / capacity);
    curves.fragmented.push(sum(all, fragmentsOn) / capacity);
  }

  function bestFor(need: Need): Share | undefined {
    const known = scores.get(need) ?? new Float64Array(all.length).fill(NaN);
    scores.set(need, known);
    let [best, fitting] = [-1, 0];
    for (let node = 0; node < all.length; node++) {
      if (Number.isNaN(known[node]))
        known[node] = free.fits(node, need) ? scoreOn(node, need).score : NO_ROOM;
      if (known[node] === NO_ROOM) continue;
      const wins =
        placement === "random" ? chance() * ++fitting < 1 : best < 0 || known[node] > known[best];
      if (wins) best = node;
      if (placement === "first-fit") break;
    }
    return best < 0 ? undefined : scoreOn(best, need).share;
  }

  for (let asked = 0; asked < demand * capacity; ) {
    while (asked >= curves.allocated.length * DEMAND_STEP * capacity) note();
    const need = needs[Math.floor(draw() * needs.length)];
    asked += need.gpus;
    const share = bestFor(need);
    if (!share) continue;
    free.take([share]);
    for (const known of scores.values()) if (known[share.node] !== NO_ROOM) known[share.node] = NaN;
  }
  do note();
  while ((curves.allocated.length - 1) * DEMAND_STEP < demand - 1e-9);
  return curves;
}
