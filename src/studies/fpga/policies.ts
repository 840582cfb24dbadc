import { least, max, sum } from "d3-array";
import type { Policy } from "../frame/scores";
import type { Ring } from "./ring";

export interface Demand {
  width: number;
  bandwidth: number;
}

export interface Task extends Demand {
  submit: number;
  runtime: number;
  configuration: number;
}

export interface Place {
  ring: Ring;
  devices: number[];
}

export interface Placer extends Policy {
  /** The waiting tasks come oldest first. */
  order(waiting: Task[]): Task[];
  /** No task may pass one that does not fit. */
  isStrict?: boolean;
  /** It ignores adjacency, so fragmentation does not apply. */
  ignoresArcs?: boolean;
  /** `rings` are those with enough free bandwidth. */
  place(width: number, rings: Ring[]): Place | undefined;
}

export const keyOf = ({ width, bandwidth }: Demand) => 1000 * width + bandwidth;

export const dominates = (a: Demand, b: Demand) =>
  a.width >= b.width && a.bandwidth >= b.bandwidth && keyOf(a) !== keyOf(b);

/** By `keyOf`, each distinct demand with its height in the order of dominance. */
export function ranksOf(demands: Demand[]) {
  const distinct = new Map(demands.map((demand) => [keyOf(demand), demand]));
  const ranked: (Demand & { rank: number })[] = [];
  for (const { width, bandwidth } of [...distinct.values()].sort((a, b) => keyOf(a) - keyOf(b))) {
    const below = max(ranked, (other) =>
      dominates({ width, bandwidth }, other) ? other.rank : -1,
    );
    ranked.push({ width, bandwidth, rank: (below ?? -1) + 1 });
  }
  return new Map(ranked.map((demand) => [keyOf(demand), demand]));
}

function byRank(waiting: Task[]): Task[] {
  const ranks = ranksOf(waiting);
  const rankOf = (task: Task) => ranks.get(keyOf(task))?.rank ?? 0;
  return waiting.toSorted((a, b) => rankOf(b) - rankOf(a));
}

/** Places a task at the start of the cheapest free arc that is long enough. The first wins a tie. */
const onArc =
  (cost: (length: number) => number): Placer["place"] =>
  (width, rings) => {
    const fitting = rings.flatMap((ring) =>
      ring.arcs.filter(({ length }) => length >= width).map((arc) => ({ ring, ...arc })),
    );
    const best = least(fitting, ({ length }) => cost(length));
    return best && { ring: best.ring, devices: best.ring.devicesOf({ ...best, length: width }) };
  };

export const shortestArc = onArc((length) => length);
export const freeIn = ({ arcs }: Ring) => sum(arcs, ({ length }) => length);

const anyDevices: Placer["place"] = (width, rings) => {
  const ring = least(
    rings.filter((each) => freeIn(each) >= width),
    freeIn,
  );
  return ring && { ring, devices: ring.arcs.flatMap((arc) => ring.devicesOf(arc)).slice(0, width) };
};

export const PLACERS: Placer[] = [
  { id: "ranked", name: "Ranked", role: "method", order: byRank, place: shortestArc },
  {
    id: "fifo",
    name: "FIFO, first fit",
    role: "baseline",
    order: (waiting) => waiting,
    isStrict: true,
    place: onArc(() => 0),
  },
  {
    id: "widest-first",
    name: "Widest first",
    role: "baseline",
    order: (waiting) => waiting.toSorted((a, b) => b.width - a.width),
    place: shortestArc,
  },
  {
    id: "no-adjacency",
    name: "No adjacency",
    role: "ideal",
    order: byRank,
    place: anyDevices,
    ignoresArcs: true,
  },
];
