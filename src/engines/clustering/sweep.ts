import { least } from "d3-array";
import { drawIndex, type Random, runningSum } from "../../math/random";
import { type Clustering, lloyd } from "./lloyd";
import { type Points, squaredDistance, summarise } from "./points";

const SUMMARY_POINTS = 3000;
const SEARCH_ROUNDS = 100;
const POLISH_ROUNDS = 5;
/** At small k, random restarts beat adding a centre to the last solution, and are cheap. */
const freshStarts = (k: number) => (k <= 20 ? 10 : 0);

export interface Solution {
  k: number;
  wss: number;
  /** The centres from which `refineSolution` reaches this solution. */
  start: Float64Array;
}

export function refineSolution(
  points: Points,
  start: Float64Array,
  guess?: Int32Array,
): Clustering {
  return lloyd(points, start, POLISH_ROUNDS, guess);
}

/**
 * k-means for each k up to `maxK`, or up to the number of distinct points. The search runs on a
 * summary of the points. Its best centres are then refined and scored on all of them.
 */
export function sweep(
  points: Points,
  maxK: number,
  random: Random,
  onProgress?: (share: number) => void,
): Solution[] {
  const summary = summarise(points, Math.max(SUMMARY_POINTS, 10 * maxK));
  const lastK = Math.min(maxK, summary.weights.length);
  const solutions: Solution[] = [];
  const none = new Float64Array(0);
  let rough: Float64Array = none;
  let previous: Clustering | undefined;
  for (let k = 1; k <= lastK; k++) {
    const starts = [
      addCentres(summary, rough, 1, 20, random),
      ...Array.from({ length: freshStarts(k) }, () => addCentres(summary, none, k, 4, random)),
    ];
    const tried = starts.map((start) => lloyd(summary, start, SEARCH_ROUNDS));
    rough = (least(tried, ({ wss }) => wss) ?? tried[0]).centres;
    let start = rough;
    let clustering = refineSolution(points, start, previous?.labels);
    if (previous && clustering.wss > previous.wss) {
      // Adding a centre to the last solution can only lower its error: the curve never rises.
      start = addCentres(points, previous.centres, 1, 20, random);
      clustering = refineSolution(points, start, previous.labels);
    }
    previous = clustering;
    solutions.push({ k, wss: clustering.wss, start });
    onProgress?.(k / lastK);
  }
  return solutions;
}

/** Greedy k-means++: each new centre is the best of a few points drawn by squared distance. */
function addCentres(
  points: Points,
  existing: Float64Array,
  added: number,
  draws: number,
  random: Random,
): Float64Array {
  const { dimensions, coordinates, weights } = points;
  const centres = new Float64Array(existing.length + added * dimensions);
  centres.set(existing);
  const cost = new Float64Array(weights.length).fill(Infinity);
  const spare = new Float64Array(weights.length);
  for (let centre = 0; centre * dimensions < centres.length; centre++) {
    if (centre * dimensions >= existing.length) {
      const chances = runningSum(centre === 0 ? weights : cost);
      let [chosen, lowest] = [0, Infinity];
      for (let draw = 0; draw < (centre === 0 ? 1 : draws); draw++) {
        const candidate = drawIndex(chances, random);
        const total = costWith(points, coordinates, candidate, cost, spare);
        if (total < lowest) [chosen, lowest] = [candidate, total];
      }
      const point = coordinates.subarray(chosen * dimensions, (chosen + 1) * dimensions);
      centres.set(point, centre * dimensions);
    }
    costWith(points, centres, centre, cost, cost);
  }
  return centres;
}

/** Writes each point's cost, once one of `others` is a centre too, and returns their sum. */
function costWith(
  { dimensions, coordinates, weights }: Points,
  others: Float64Array,
  other: number,
  before: Float64Array,
  after: Float64Array,
): number {
  let total = 0;
  for (let i = 0; i < weights.length; i++) {
    const cost = weights[i] * squaredDistance(coordinates, i, others, other, dimensions);
    after[i] = Math.min(cost, before[i]);
    total += after[i];
  }
  return total;
}
