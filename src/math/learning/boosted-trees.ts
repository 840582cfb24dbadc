import { range } from "d3-array";
import { countAtMost } from "../order";

const THRESHOLDS = 32;
/** Unknown values have the last bin, and so go with the largest. */
const BINS = THRESHOLDS + 2;
const LEARNING_RATE = 0.1;

type Tree = number | { feature: number; threshold: number; below: Tree; rest: Tree };

interface Settings {
  rounds?: number;
  depth?: number;
  leastInALeaf?: number;
}

/** Gradient-boosted regression trees under squared error, after Friedman. */
export function boostTrees(
  examples: number[][],
  targets: number[],
  { rounds = 100, depth = 3, leastInALeaf = 20 }: Settings = {},
) {
  const width = examples[0].length;
  const thresholds = range(width).map((feature) => thresholdsOf(examples, feature));
  const bins = new Uint8Array(examples.length * width).map((_, cell) => {
    const value = examples[Math.floor(cell / width)][cell % width];
    return Number.isNaN(value) ? BINS - 1 : countAtMost(thresholds[cell % width], value);
  });
  const start = targets.reduce((a, b) => a + b) / targets.length;
  const residuals = Float64Array.from(targets, (target) => target - start);
  /** The squared error that each feature's splits removed. */
  const gains = new Float64Array(width);

  /** For each feature and bin, the count and then the sum of the residuals. */
  function histogramOf(rows: number[]): Float64Array {
    const histogram = new Float64Array(2 * width * BINS);
    for (const row of rows) {
      const residual = residuals[row];
      for (let feature = 0; feature < width; feature++) {
        const cell = 2 * (feature * BINS + bins[row * width + feature]);
        histogram[cell]++;
        histogram[cell + 1] += residual;
      }
    }
    return histogram;
  }

  function bestSplit(histogram: Float64Array, count: number, sum: number) {
    let best = { gain: 1e-12, feature: -1, bin: 0 };
    for (let feature = 0; feature < width; feature++) {
      for (let bin = 0, n = 0, below = 0; bin < thresholds[feature].length; bin++) {
        n += histogram[2 * (feature * BINS + bin)];
        below += histogram[2 * (feature * BINS + bin) + 1];
        if (Math.min(n, count - n) < leastInALeaf) continue;
        const gain = below ** 2 / n + (sum - below) ** 2 / (count - n) - sum ** 2 / count;
        if (gain > best.gain) best = { gain, feature, bin };
      }
    }
    return best;
  }

  function grow(rows: number[], levels: number, histogram?: Float64Array): Tree {
    const sum = rows.reduce((total, row) => total + residuals[row], 0);
    const split = histogram && bestSplit(histogram, rows.length, sum);
    if (!histogram || !split || split.feature < 0) {
      const step = (LEARNING_RATE * sum) / rows.length;
      for (const row of rows) residuals[row] -= step;
      return step;
    }
    const { feature, bin, gain } = split;
    gains[feature] += LEARNING_RATE * (2 - LEARNING_RATE) * gain;
    const sides: number[][] = [[], []];
    for (const row of rows) sides[Number(bins[row * width + feature] > bin)].push(row);
    // Only the smaller side is counted: the other is what remains.
    const smaller = sides[Number(sides[1].length < sides[0].length)];
    const counted = levels > 1 ? histogramOf(smaller) : undefined;
    const remains = counted?.map((part, cell) => histogram[cell] - part);
    const [below, rest] = sides.map((side) =>
      grow(side, levels - 1, side === smaller ? counted : remains),
    );
    return { feature, threshold: thresholds[feature][bin], below, rest };
  }

  const all = range(examples.length);
  const trees = range(rounds).map(() => grow(all, depth, histogramOf(all)));
  return {
    gains,
    estimate: (features: number[]) =>
      trees.reduce<number>((sum, tree) => sum + leafOf(tree, features), start),
  };
}

function leafOf(tree: Tree, features: number[]): number {
  while (typeof tree !== "number")
    tree = features[tree.feature] < tree.threshold ? tree.below : tree.rest;
  return tree;
}

function thresholdsOf(examples: number[][], feature: number): number[] {
  const known = Float64Array.from(examples, (each) => each[feature])
    .filter((value) => !Number.isNaN(value))
    .sort();
  if (known.length === 0) return [];
  const atQuantiles = range(1, THRESHOLDS + 1).map(
    (i) => known[Math.floor((i * known.length) / (THRESHOLDS + 1))],
  );
  return [...new Set(atQuantiles)];
}
