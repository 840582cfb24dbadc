import { type Points, squaredDistance } from "./points";

export interface Clustering {
  centres: Float64Array;
  /** The cluster of each point. Each centre is the mean of its points. */
  labels: Int32Array;
  /** The within-cluster sum of squares. */
  wss: number;
}

/** For each centre, a row of k: all centres from nearest to farthest, and their squared gaps. */
interface Neighbours {
  order: Int32Array;
  gaps: Float64Array;
}

/** The weight in each cluster, and the weighted sum of its points. */
interface Totals {
  sizes: Float64Array;
  sums: Float64Array;
}

interface State {
  centres: Float64Array;
  labels: Int32Array;
  neighbours: Neighbours;
  /** For each centre, the sum over the rounds so far of its own step and the longest of any. */
  drifts: Float64Array;
  /** For each point, its centre's drift below which no other centre can have become its nearest. */
  safeBelow: Float64Array;
  totals?: Totals;
}

/** A safety factor, so that rounding errors cannot cause a distance to be skipped wrongly. */
const SAFETY_FACTOR = 1.000001;

/** Lloyd's iterations from the given centres. A good `guess` at the labels only makes it faster. */
export function lloyd(
  points: Points,
  start: Float64Array,
  maxRounds: number,
  guess?: Int32Array,
): Clustering {
  const { dimensions, weights } = points;
  const k = start.length / dimensions;
  const centres = start.slice();
  const labels = guess?.slice() ?? new Int32Array(weights.length);
  const neighbours = {
    order: new Int32Array(k * k).map((_, at) => at % k),
    gaps: new Float64Array(k * k),
  };
  const safeBelow = new Float64Array(weights.length);
  const state: State = { centres, labels, neighbours, drifts: new Float64Array(k), safeBelow };
  for (let round = 0; round < maxRounds; round++) {
    sortNeighbours(neighbours, centres, dimensions);
    const changes = assign(points, state);
    if (changes === 0 && round > 0) break;
    // Only after the first round, so that the sums' rounding does not depend on the guess.
    state.totals ??= totalsOf(points, labels, k);
    const steps = moveToMeans(centres, state.totals, dimensions);
    const longest = Math.max(...steps);
    for (let centre = 0; centre < k; centre++)
      state.drifts[centre] += SAFETY_FACTOR * (steps[centre] + longest);
  }
  return { centres, labels, wss: errorOf(points, centres, labels) };
}

function errorOf(points: Points, centres: Float64Array, labels: Int32Array): number {
  const { dimensions, coordinates, weights } = points;
  let wss = 0;
  for (let i = 0; i < weights.length; i++) {
    wss += weights[i] * squaredDistance(coordinates, i, centres, labels[i], dimensions);
  }
  return wss;
}

/** By insertion, since the order hardly changes from one round to the next. */
function sortNeighbours(
  { order, gaps }: Neighbours,
  centres: Float64Array,
  dimensions: number,
): void {
  const k = centres.length / dimensions;
  for (let centre = 0; centre < k; centre++) {
    for (let next = centre * k; next < (centre + 1) * k; next++) {
      const other = order[next];
      const gap = squaredDistance(centres, centre, centres, other, dimensions);
      let at = next;
      for (; at > centre * k && gaps[at - 1] > gap; at--) {
        gaps[at] = gaps[at - 1];
        order[at] = order[at - 1];
      }
      gaps[at] = gap;
      order[at] = other;
    }
  }
}

/**
 * Skips distances by the triangle inequality, in two ways. A point keeps its centre until the
 * centres have drifted by its lead over the second nearest (after Hamerly). And a centre more
 * than twice as far from a point's own centre as the point is cannot be nearer (Phillips's
 * sort-means). Returns how many points changed cluster.
 */
function assign(points: Points, state: State): number {
  const { dimensions, coordinates } = points;
  const { centres, labels, drifts, safeBelow, totals } = state;
  const { order, gaps } = state.neighbours;
  const k = centres.length / dimensions;
  let changes = 0;
  for (let i = 0; i < labels.length; i++) {
    const current = labels[i];
    if (drifts[current] < safeBelow[i]) continue;
    const toCurrent = squaredDistance(coordinates, i, centres, current, dimensions);
    const reach = 4 * SAFETY_FACTOR * toCurrent;
    const end = (current + 1) * k;
    let nearest = current;
    let least = toCurrent;
    let second = Infinity;
    let at = current * k;
    for (; at < end && gaps[at] <= reach; at++) {
      const other = order[at];
      if (other === current) continue;
      const distance = squaredDistance(coordinates, i, centres, other, dimensions);
      second = Math.min(second, Math.max(least, distance));
      if (distance < least || (distance === least && other < nearest)) {
        least = distance;
        nearest = other;
      }
    }
    const toSkipped = at < end ? Math.sqrt(gaps[at]) - Math.sqrt(toCurrent) : Infinity;
    const lead = Math.min(Math.sqrt(second), toSkipped) - SAFETY_FACTOR * Math.sqrt(least);
    safeBelow[i] = drifts[nearest] + lead;
    if (nearest === current) continue;
    changes++;
    labels[i] = nearest;
    if (!totals) continue;
    addTo(totals, current, points, i, -1);
    addTo(totals, nearest, points, i, 1);
  }
  return changes;
}

function totalsOf(points: Points, labels: Int32Array, k: number): Totals {
  const totals = { sizes: new Float64Array(k), sums: new Float64Array(k * points.dimensions) };
  for (let i = 0; i < labels.length; i++) addTo(totals, labels[i], points, i, 1);
  return totals;
}

function addTo(totals: Totals, cluster: number, points: Points, i: number, sign: number): void {
  const { dimensions, coordinates } = points;
  const weight = sign * points.weights[i];
  totals.sizes[cluster] += weight;
  for (let axis = 0; axis < dimensions; axis++) {
    totals.sums[cluster * dimensions + axis] += weight * coordinates[i * dimensions + axis];
  }
}

/** A centre with no points stays where it is. Returns each centre's step. */
function moveToMeans(
  centres: Float64Array,
  { sizes, sums }: Totals,
  dimensions: number,
): Float64Array {
  const steps = new Float64Array(sizes.length);
  for (let centre = 0; centre < sizes.length; centre++) {
    if (sizes[centre] === 0) continue;
    let squares = 0;
    for (let at = centre * dimensions; at < (centre + 1) * dimensions; at++) {
      const mean = sums[at] / sizes[centre];
      squares += (mean - centres[at]) ** 2;
      centres[at] = mean;
    }
    steps[centre] = Math.sqrt(squares);
  }
  return steps;
}
