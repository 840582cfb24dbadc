import TinyQueue from "tinyqueue";
import { allIndices } from "../../math/order";

/** Weighted points, with the coordinates of each point side by side. */
export interface Points {
  dimensions: number;
  coordinates: Float64Array;
  weights: Float64Array;
}

export function pointsOf(features: Float64Array[]): Points {
  const dimensions = features.length;
  const coordinates = new Float64Array(features[0].length * dimensions);
  for (const [axis, values] of features.entries())
    for (let i = 0; i < values.length; i++) coordinates[i * dimensions + axis] = values[i];
  return { dimensions, coordinates, weights: new Float64Array(features[0].length).fill(1) };
}

/** Between the i-th point of `a` and the j-th of `b`. */
export function squaredDistance(
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  dimensions: number,
): number {
  // The innermost step of k-means, so the usual case does without the loop.
  if (dimensions === 3) {
    const x = a[3 * i] - b[3 * j];
    const y = a[3 * i + 1] - b[3 * j + 1];
    const z = a[3 * i + 2] - b[3 * j + 2];
    return x * x + y * y + z * z;
  }
  let sum = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const gap = a[i * dimensions + axis] - b[j * dimensions + axis];
    sum += gap * gap;
  }
  return sum;
}

interface Cell {
  members: Uint32Array;
  weight: number;
  mean: number[];
  /** The axis with the greatest sum of squares, and that sum. Zero if the points are all equal. */
  widestAxis: number;
  spread: number;
}

/**
 * At most `size` distinct points that stand for all of them: the widest cell is cut at its mean
 * until there are enough, and each cell becomes one point with its members' weight.
 */
export function summarise(points: Points, size: number): Points {
  const { dimensions, weights } = points;
  const whole = cellOf(points, allIndices(weights.length));
  const high = new Uint32Array(weights.length);
  const open = new TinyQueue([whole], (a, b) => b.spread - a.spread);
  const cells: Cell[] = [];
  for (let cell = open.pop(); cell; cell = open.pop()) {
    const { members, spread } = cell;
    const mayCut = spread > 0 && cells.length + open.length + 2 <= size;
    const low = mayCut ? partition(points, cell, high) : 0;
    if (low === 0 || low === members.length) {
      cells.push(cell);
      continue;
    }
    members.set(high.subarray(0, members.length - low), low);
    open.push(cellOf(points, members.subarray(0, low)));
    open.push(cellOf(points, members.subarray(low)));
  }
  return {
    dimensions,
    coordinates: Float64Array.from(cells.flatMap((cell) => cell.mean)),
    weights: Float64Array.from(cells, (cell) => cell.weight),
  };
}

// Each long loop has a function to itself. V8 compiles one during its first call, and would
// discard that code again and again for the lines after the loop, which it has not yet seen run.

/**
 * Moves the members up to the mean to the front and the others to `high`, both in their order, and
 * counts the former.
 */
function partition({ dimensions, coordinates }: Points, cell: Cell, high: Uint32Array): number {
  const { members, widestAxis } = cell;
  const middle = cell.mean[widestAxis];
  let low = 0;
  for (let place = 0; place < members.length; place++) {
    const i = members[place];
    // Written to both sides, since a branch here is mispredicted half the time.
    members[low] = high[place - low] = i;
    low += Number(coordinates[i * dimensions + widestAxis] <= middle);
  }
  return low;
}

/** The members' weight, and the weighted sums of their offsets from `origin` and of the squares. */
function momentsOf(points: Points, members: Uint32Array, axis: number, origin: number) {
  const { dimensions, coordinates, weights } = points;
  const moments = new Float64Array(3);
  for (let place = 0; place < members.length; place++) {
    const i = members[place];
    const offset = coordinates[i * dimensions + axis] - origin;
    moments[0] += weights[i];
    moments[1] += weights[i] * offset;
    moments[2] += weights[i] * offset * offset;
  }
  return moments;
}

function cellOf(points: Points, members: Uint32Array): Cell {
  const cell: Cell = { members, weight: 0, mean: [], widestAxis: 0, spread: 0 };
  for (let axis = 0; axis < points.dimensions; axis++) {
    // Measured from the first member, so that equal points have a spread of exactly zero.
    const origin = points.coordinates[members[0] * points.dimensions + axis];
    const [weight, sum, squares] = momentsOf(points, members, axis, origin);
    cell.weight = weight;
    cell.mean.push(origin + sum / weight);
    const spread = squares - (sum * sum) / weight;
    if (spread > cell.spread) Object.assign(cell, { widestAxis: axis, spread });
  }
  return cell;
}
