import { max, range, rollups, sum } from "d3-array";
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

/** The free thousandths of a node's GPUs that a typical job could not use. */
export function fragmentsOn(free: FreeResources, node: number, typical: Typical[]): number {
  const { firstGpu, models } = free.nodes;
  let fragments = 0;
  for (const need of typical) {
    const canUse = need.gpus > 0 && free.fits(node, need);
    let unusable = canUse ? 0 : free.gpus[node];
    for (let device = firstGpu[node]; canUse && device < firstGpu[node + 1]; device++)
      if (
        free.devices[device] < Math.min(need.gpus, MILLI) ||
        !isOfModel(models[device], need.models)
      )
        unusable += free.devices[device];
    fragments += need.weight * unusable;
  }
  return fragments;
}

/** A share of a node that fits, with its score. The highest wins, and ties go to the first node. */
type Offer = { share: Share; score: number };
type Scorer = (node: number, need: Need) => Offer;

function scorerOf(placement: Placement, free: FreeResources, typical: Typical[]): Scorer {
  const [mostCpus, mostGpus] = [free.nodes.cpus, free.nodes.gpus].map(
    (amounts) => max(amounts) || 1,
  );
  if (placement !== "fragmentation")
    return (node, need) => {
      const left =
        (free.cpus[node] - need.cpus) / mostCpus + (free.gpus[node] - need.gpus) / mostGpus;
      return { share: free.shareOf(node, need), score: placement === "best-fit" ? -left : 0 };
    };
  return (node, need) => {
    const before = fragmentsOn(free, node, typical);
    const suited = free.devicesFor(node, need);
    const isFraction = need.gpus > 0 && need.gpus < MILLI;
    const choices = isFraction ? suited.map((device) => [device]) : [suited];
    const offers = choices.map((devices) => {
      const share = free.shareOf(node, need, 1, devices);
      free.take([share]);
      const reduction = (before - fragmentsOn(free, node, typical)) / MILLI;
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
  const typical = typicalNeeds(needs);
  const scoreOn = scorerOf(placement, free, typical);
  const [all, capacity] = [range(nodes.names.length), sum(nodes.gpus)];
  /** By need, each node's offer, which holds until something is placed there. */
  const offers = new Map<Need, (Offer | undefined)[]>();
  const curves: PackingCurves = { allocated: [], fragmented: [] };
  function note(): void {
    curves.allocated.push(1 - sum(free.gpus) / capacity);
    curves.fragmented.push(sum(all, (node) => fragmentsOn(free, node, typical)) / capacity);
  }

  function bestFor(need: Need): Share | undefined {
    const known = offers.get(need) ?? new Array<Offer | undefined>(all.length);
    offers.set(need, known);
    let best: Offer | undefined;
    let fitting = 0;
    for (let node = 0; node < all.length; node++) {
      if (!free.fits(node, need)) continue;
      known[node] ??= scoreOn(node, need);
      const offer = known[node] as Offer;
      const wins =
        placement === "random" ? chance() * ++fitting < 1 : !best || offer.score > best.score;
      if (wins) best = offer;
      if (placement === "first-fit") break;
    }
    return best?.share;
  }

  for (let asked = 0; asked < demand * capacity; ) {
    while (asked >= curves.allocated.length * DEMAND_STEP * capacity) note();
    const need = needs[Math.floor(draw() * needs.length)];
    asked += need.gpus;
    const share = bestFor(need);
    if (!share) continue;
    free.take([share]);
    for (const known of offers.values()) known[share.node] = undefined;
  }
  do note();
  while ((curves.allocated.length - 1) * DEMAND_STEP < demand - 1e-9);
  return curves;
}
