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

/** Lloyd's iterations from the given centres. A good `guess` at the labels only makes it faster. */
export function lloyd(
  points: Points,
  start: Float64Array,
  maxRounds: number,
  guess?: Int32Array,
): Clustering {
  const { dimensions, coordinates, weights } = points;
  const k = start.length / dimensions;
  const centres = start.slice();
  const labels = guess?.slice() ?? new Int32Array(weights.length);
  const neighbours = {
    order: new Int32Array(k * k).map((_, at) => at % k),
    gaps: new Float64Array(k * k),
  };
  for (let round = 0; round < maxRounds; round++) {
    sortNeighbours(neighbours, centres, dimensions);
    const changes = assign(points, centres, neighbours, labels);
    if (changes === 0 && round > 0) break;
    moveToMeans(points, labels, centres);
  }
  let wss = 0;
  for (let i = 0; i < weights.length; i++) {
    wss += weights[i] * squaredDistance(coordinates, i, centres, labels[i], dimensions);
  }
  return { centres, labels, wss };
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
 * Phillips's sort-means. By the triangle inequality, a centre more than twice as far from a point's
 * own centre as the point is cannot be nearer. Returns how many points changed cluster.
 */
function assign(
  points: Points,
  centres: Float64Array,
  { order, gaps }: Neighbours,
  labels: Int32Array,
): number {
  const { dimensions, coordinates } = points;
  const k = centres.length / dimensions;
  let changes = 0;
  for (let i = 0; i < labels.length; i++) {
    const own = labels[i];
    let nearest = own;
    let least = squaredDistance(coordinates, i, centres, own, dimensions);
    const reach = 4.000001 * least;
    for (let at = own * k; at < (own + 1) * k && gaps[at] <= reach; at++) {
      const other = order[at];
      if (other === own) continue;
      const distance = squaredDistance(coordinates, i, centres, other, dimensions);
      if (distance < least || (distance === least && other < nearest)) {
        least = distance;
        nearest = other;
      }
    }
    if (nearest !== own) changes++;
    labels[i] = nearest;
  }
  return changes;
}

/** A centre with no points stays where it is. */
function moveToMeans(
  { dimensions, coordinates, weights }: Points,
  labels: Int32Array,
  centres: Float64Array,
): void {
  const sums = new Float64Array(centres.length);
  const sizes = new Float64Array(centres.length / dimensions);
  for (let i = 0; i < weights.length; i++) {
    sizes[labels[i]] += weights[i];
    for (let axis = 0; axis < dimensions; axis++) {
      sums[labels[i] * dimensions + axis] += weights[i] * coordinates[i * dimensions + axis];
    }
  }
  for (let at = 0; at < centres.length; at++) {
    const size = sizes[Math.floor(at / dimensions)];
    if (size > 0) centres[at] = sums[at] / size;
  }
}
