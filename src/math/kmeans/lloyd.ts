import { type Points, squaredDistance } from "./points";

export interface Clustering {
  centres: Float64Array;
  /** The cluster of each point. Each centre is the mean of its points. */
  labels: Int32Array;
  /** The within-cluster sum of squares. */
  wss: number;
}

/** Lloyd's iterations from the given centres, skipping distances by Hamerly's bounds. */
export function lloyd(points: Points, start: Float64Array, maxRounds: number): Clustering {
  const { dimensions, coordinates, weights } = points;
  const k = start.length / dimensions;
  const centres = start.slice();
  const labels = new Int32Array(weights.length).fill(-1);
  const toOwn = new Float64Array(weights.length).fill(Infinity);
  const toOthers = new Float64Array(weights.length);
  const moved = new Float64Array(k);

  function reassign(i: number): boolean {
    let nearest = 0;
    let least = Infinity;
    let second = Infinity;
    for (let cluster = 0; cluster < k; cluster++) {
      const distance = squaredDistance(coordinates, i, centres, cluster, dimensions);
      if (distance >= second) continue;
      second = Math.max(distance, least);
      if (distance < least) {
        least = distance;
        nearest = cluster;
      }
    }
    toOwn[i] = Math.sqrt(least);
    toOthers[i] = Math.sqrt(second);
    const changed = labels[i] !== nearest;
    labels[i] = nearest;
    return changed;
  }

  for (let round = 0, changes = 1; round < maxRounds && changes > 0; round++) {
    const safeRadius = halfGaps(centres, dimensions);
    const farthestMove = Math.max(...moved);
    changes = 0;
    for (let i = 0; i < weights.length; i++) {
      const own = labels[i];
      if (own >= 0) {
        toOwn[i] += moved[own];
        toOthers[i] -= farthestMove;
        const bound = Math.max(toOthers[i], safeRadius[own]);
        if (toOwn[i] <= bound) continue;
        toOwn[i] = Math.sqrt(squaredDistance(coordinates, i, centres, own, dimensions));
        if (toOwn[i] <= bound) continue;
      }
      if (reassign(i)) changes++;
    }
    moveToMeans(points, labels, centres, moved);
  }

  let wss = 0;
  for (let i = 0; i < weights.length; i++) {
    wss += weights[i] * squaredDistance(coordinates, i, centres, labels[i], dimensions);
  }
  return { centres, labels, wss };
}

/** Half of each centre's distance to the nearest other: no point within it can change cluster. */
function halfGaps(centres: Float64Array, dimensions: number): Float64Array {
  const k = centres.length / dimensions;
  return new Float64Array(k).map((_, a) => {
    let least = Infinity;
    for (let b = 0; b < k; b++) {
      if (b !== a) least = Math.min(least, squaredDistance(centres, a, centres, b, dimensions));
    }
    return Math.sqrt(least) / 2;
  });
}

function moveToMeans(
  points: Points,
  labels: Int32Array,
  centres: Float64Array,
  moved: Float64Array,
) {
  const { dimensions, coordinates, weights } = points;
  const sums = new Float64Array(centres.length);
  const sizes = new Float64Array(moved.length);
  for (let i = 0; i < weights.length; i++) {
    sizes[labels[i]] += weights[i];
    for (let axis = 0; axis < dimensions; axis++) {
      sums[labels[i] * dimensions + axis] += weights[i] * coordinates[i * dimensions + axis];
    }
  }
  const means = sums.map((sum, at) => {
    const size = sizes[Math.floor(at / dimensions)];
    return size > 0 ? sum / size : centres[at];
  });
  for (let cluster = 0; cluster < moved.length; cluster++) {
    moved[cluster] = Math.sqrt(squaredDistance(centres, cluster, means, cluster, dimensions));
  }
  centres.set(means);
}
