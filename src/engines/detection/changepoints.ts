/** PELT is quadratic where nothing changes, so only the newest and the best candidates are kept. */
const NEWEST_KEPT = 64;
const BEST_KEPT = 96;

export interface Segmenting {
  /** The cost of the segment [from, to). */
  cost: (from: number, to: number) => number;
  penalty: number;
  shortest: number;
}

/** Where new segments begin in the cheapest segmentation (PELT, after Killick et al.). */
export function changepoints(length: number, { cost, penalty, shortest }: Segmenting): number[] {
  const best = new Float64Array(length + 1);
  const lastCut = new Uint32Array(length + 1);
  const score = new Float64Array(length + 1);
  const expiry = new Float64Array(length + 1).fill(Infinity);
  let candidates = [0];
  for (let end = shortest; end <= length; end++) {
    if (end >= 2 * shortest) candidates.push(end - shortest);
    best[end] = Infinity;
    for (const start of candidates) {
      score[start] = best[start] + cost(start, end);
      if (score[start] + penalty < best[end]) {
        best[end] = score[start] + penalty;
        lastCut[end] = start;
      }
    }
    let kept = 0;
    for (const start of candidates) {
      // A beaten candidate is needed until the cut that beats it may itself be used.
      if (score[start] > best[end]) expiry[start] = Math.min(expiry[start], end + shortest);
      if (expiry[start] > end + 1) candidates[kept++] = start;
    }
    candidates.length = kept;
    if (kept > 1.5 * (NEWEST_KEPT + BEST_KEPT)) {
      const older = candidates.slice(0, -NEWEST_KEPT).sort((a, b) => score[a] - score[b]);
      candidates = [...older.slice(0, BEST_KEPT), ...candidates.slice(-NEWEST_KEPT)];
    }
  }
  const cuts: number[] = [];
  for (let cut = lastCut[length]; cut > 0; cut = lastCut[cut]) cuts.push(cut);
  return cuts.reverse();
}

/** Gives the population variance of any stretch [from, to) in constant time. */
export function stretchVariance(values: Float64Array): (from: number, to: number) => number {
  const sums = new Float64Array(values.length + 1);
  const squares = new Float64Array(values.length + 1);
  values.forEach((value, i) => {
    sums[i + 1] = sums[i] + value;
    squares[i + 1] = squares[i] + value * value;
  });
  return (from, to) => {
    const mean = (sums[to] - sums[from]) / (to - from);
    return (squares[to] - squares[from]) / (to - from) - mean * mean;
  };
}
