import { greatest, mean } from "d3-array";
import type { Random } from "../../math/random";
import { lloyd } from "./lloyd";
import { type Points, squaredDistance } from "./points";
import type { Solution } from "./sweep";

const SAMPLE_POINTS = 1000;

/** The k with the best sampled silhouette between half the curve's knee and the knee, or `most`. */
export function proposeK(
  points: Points,
  solutions: Solution[],
  most: number,
  random: Random,
): number {
  const knee = Math.min(kneeOf(solutions), most);
  const sample = sampleOf(points, random);
  const near = solutions.filter(({ k }) => k >= Math.max(2, knee / 2) && k <= knee);
  const best = greatest(near, ({ k, start }) =>
    silhouette(sample, lloyd(sample, start, 1).labels, k),
  );
  return best?.k ?? knee;
}

/** The k at which the error lies farthest below the line between the curve's ends. */
function kneeOf(solutions: Solution[]): number {
  const first = solutions[0];
  const last = solutions[solutions.length - 1];
  if (solutions.length < 3) return last.k;
  const slope = (last.wss - first.wss) / (last.k - first.k);
  return (greatest(solutions, ({ k, wss }) => slope * k - wss) ?? last).k;
}

function sampleOf(points: Points, random: Random): Points {
  const { dimensions, coordinates, weights } = points;
  if (weights.length <= SAMPLE_POINTS) return points;
  const drawn = Array.from({ length: SAMPLE_POINTS }, () => Math.floor(random() * weights.length));
  return {
    dimensions,
    coordinates: Float64Array.from(
      drawn.flatMap((i) => [...coordinates.subarray(i * dimensions, (i + 1) * dimensions)]),
    ),
    weights: new Float64Array(SAMPLE_POINTS).fill(1),
  };
}

/** Rousseeuw's mean silhouette; a point alone in its cluster scores 0. */
function silhouette({ dimensions, coordinates }: Points, labels: Int32Array, k: number): number {
  const sizes = new Float64Array(k);
  for (const label of labels) sizes[label]++;
  const scores = Array.from(labels, (cluster, i) => {
    const sums = new Float64Array(k);
    for (let j = 0; j < labels.length; j++) {
      sums[labels[j]] += Math.sqrt(squaredDistance(coordinates, i, coordinates, j, dimensions));
    }
    const within = sums[cluster] / (sizes[cluster] - 1);
    const between = Math.min(
      ...sums.map((sum, c) => (c !== cluster && sizes[c] ? sum / sizes[c] : Infinity)),
    );
    return (between - within) / Math.max(between, within) || 0;
  });
  return mean(scores) ?? 0;
}
