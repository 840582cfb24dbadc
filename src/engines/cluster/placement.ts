import type { AmountsByNode, FreeResources, Need, Share } from "./nodes";

/** A job as some equal units: its share of each node if it is rigid, and otherwise its tasks. */
export interface Shape {
  units: number;
  unit: Need;
  /** Each unit has a node of its own. */
  isRigid: boolean;
  /** The nodes that it may use, the lowest weights first. */
  allowed: Int32Array;
  isAllowed: Uint8Array;
}

/** How many units fit in these amounts, whatever the GPUs' models. */
export function unitsIn(cpus: number, memory: number, gpus: number, shape: Shape): number {
  const { unit } = shape;
  if (cpus < unit.cpus || memory < unit.memory || gpus < unit.gpus) return 0;
  if (shape.isRigid) return 1;
  return Math.floor(
    unit.memory > 0 ? Math.min(cpus / unit.cpus, memory / unit.memory) : cpus / unit.cpus,
  );
}

export const unitsOn = (free: FreeResources, node: number, shape: Shape) =>
  free.fits(node, shape.unit)
    ? unitsIn(free.cpus[node], free.memory[node], free.gpus[node], shape)
    : 0;

/** What a plan leaves of each node: all that is free until some time, and after it what is spare. */
export interface Room {
  until: Float64Array;
  spare?: AmountsByNode;
}

/** A job that starts now. */
export interface Stay {
  /** When it reaches its limit, and when each node next goes out of service. */
  limitEnd: number;
  openUntil?: Float64Array;
  /** When it is planned to end. */
  plannedEnd: number;
  room?: Room;
}

/**
 * The nodes for a job, if it fits now. Nodes of the lowest weight come first. Among those, as in
 * Slurm, a job with GPUs takes the first, any other rigid job the fullest, and loose tasks the emptiest.
 */
export function place(free: FreeResources, shape: Shape, stay: Stay): Share[] | undefined {
  const { allowed, unit, isRigid } = shape;
  const { limitEnd, openUntil, plannedEnd, room } = stay;
  const { cpus } = free;
  const found: { node: number; units: number }[] = [];
  let total = 0;
  for (let i = 0; i < allowed.length; i++) {
    const node = allowed[i];
    if (cpus[node] < unit.cpus || (openUntil && openUntil[node] < limitEnd)) continue;
    const outlasts = room !== undefined && room.until[node] < plannedEnd;
    if (outlasts && !room.spare) continue;
    let units = unitsOn(free, node, shape);
    if (outlasts && room.spare) {
      const { spare } = room;
      units = Math.min(
        units,
        unitsIn(spare.cpus[node], spare.memory[node], spare.gpus[node], shape),
      );
    }
    if (units > 0) found.push({ node, units });
    total += units;
  }
  if (total < shape.units) return undefined;

  const { weight } = free.nodes;
  const sign = isRigid ? Number(unit.gpus === 0) : -1;
  const inOrder = (a: { node: number }, b: { node: number }) =>
    weight[a.node] - weight[b.node] || sign * (cpus[a.node] - cpus[b.node]);
  const chosen =
    shape.units === 1 ? [found.reduce((a, b) => (inOrder(b, a) < 0 ? b : a))] : found.sort(inOrder);
  const shares: Share[] = [];
  for (let left = shape.units, i = 0; left > 0; i++) {
    const units = Math.min(left, chosen[i].units);
    shares.push(free.shareOf(chosen[i].node, unit, units));
    left -= units;
  }
  return shares;
}
