import { range } from "d3-array";
import { countAtMost } from "../../../math/order";
import type { Seconds } from "../../../trace/metrics";
import type { Forecast } from "../predictor";

/**
 * A model's far tails are unreliable, so beyond this share a score grows with the log distance
 * instead.
 */
const TAIL = 0.07;
/** The score added per factor of e beyond a tail, and the largest excess that is distinguished. */
const BEYOND = { rate: 0.1, most: 1.6 };
const BINS_PER_UNIT = 500;

/** The shares that are calibrated, below the median. Those above it mirror them. */
const LOWER = [0.001, 0.005, 0.01, 0.025, ...range(1, 10).map((step) => step / 20)];
export const SHARES = [...LOWER, 0.5, ...LOWER.map((share) => 1 - share).reverse()];

/** Older scores fade by a factor e in this many jobs. */
const MEMORY = 10_000;
/** Scores are worked out again after this share of the remembered jobs has come or gone. */
const REFRESH = 0.02;
/**
 * A uniform prior on future scores, which extends `reach` beyond 0 and 1. It weighs as much as
 * `jobs` jobs plus a share of the unfinished ones.
 */
const PRIOR = { reach: 0.35, jobs: 5, unfinished: 0.1 };
/**
 * The gain from excess misses to the shift in an interval's log odds of a miss, and the shift's
 * limits.
 */
const CORRECTION = { gain: 8, least: -2, most: 3 };
/** Damps the correction early on, and while many forecasts are still unresolved. */
const DAMPING = { jobs: 200, unfinished: 3 };
/**
 * Unfinished jobs are assumed to miss this much more often than stated, since a flurry's jobs miss
 * together.
 */
const ASSUMED_EXCESS = 0.75;

/** A run time's conformal score. `share` is the model's CDF at that run time. */
export function scoreOf({ quantile }: Forecast, runtime: Seconds, share: number): number {
  if (share >= TAIL && share <= 1 - TAIL) return share;
  const edge = share < TAIL ? TAIL : 1 - TAIL;
  const side = share < TAIL ? -1 : 1;
  const beyond = Math.max(0, side * Math.log(runtime / quantile(edge)));
  return edge + side * beyond * BEYOND.rate;
}

const withinTails = (score: number) => Math.min(Math.max(score, TAIL), 1 - TAIL);

export function runtimeAt({ quantile }: Forecast, score: number): Seconds {
  const share = withinTails(score);
  return quantile(share) * Math.exp((score - share) / BEYOND.rate);
}

/** Maps a score to a histogram position from −1 to 2, with the finest resolution just beyond the tails. */
function positionOf(score: number): number {
  const beyond = score - withinTails(score);
  const root = Math.sqrt(Math.min(Math.abs(beyond) / BEYOND.most, 1));
  return withinTails(score) + Math.sign(beyond) * root;
}

const positionAt = (bin: number) => bin / BINS_PER_UNIT - 1;

function scoreAt(bin: number): number {
  const share = withinTails(positionAt(bin));
  const root = positionAt(bin) - share;
  return share + root * Math.abs(root) * BEYOND.most;
}

/** The scores of the finished jobs, and how often their intervals missed. */
export class ScoreHistory {
  finished = 0;
  #unfinished = 0;
  readonly #counts = new Float64Array(3 * BINS_PER_UNIT + 1);
  readonly #sums = this.#counts.slice();
  /** For each of `LOWER`, the run times that fell outside the central interval that starts there. */
  readonly #misses = new Float64Array(LOWER.length);
  #quantiles = SHARES;
  #eventsSinceRefresh = Infinity;
  #finishedAtRefresh = 0;

  /** Records a submission, and returns the score for each of `SHARES`. The array is never mutated. */
  open(): number[] {
    const remembered = Math.min(this.finished + this.#unfinished++, MEMORY);
    if (++this.#eventsSinceRefresh > REFRESH * remembered) this.#refresh();
    return this.#quantiles;
  }

  /** `percentile` is where the run time fell in the calibrated forecast. */
  add(score: number, percentile: number): void {
    this.#counts[Math.round((positionOf(score) + 1) * BINS_PER_UNIT)]++;
    const tail = Math.min(percentile, 1 - percentile);
    for (let i = countAtMost(LOWER, tail); i < LOWER.length; i++) this.#misses[i]++;
    this.finished++;
    this.drop();
  }

  drop(): void {
    this.#unfinished--;
    this.#eventsSinceRefresh++;
  }

  #refresh(): void {
    const sums = this.#sums;
    const binAt = (share: number) => countAtMost(sums, share * sums[sums.length - 1]);
    const kept = Math.exp((this.#finishedAtRefresh - this.finished) / MEMORY);
    const priorWeight = PRIOR.jobs + PRIOR.unfinished * this.#unfinished;
    for (let bin = 0, sum = 0; bin < sums.length; bin++) {
      sum += this.#counts[bin];
      this.#counts[bin] *= kept;
      const spread = (positionAt(bin) + PRIOR.reach) / (1 + 2 * PRIOR.reach);
      sums[bin] = sum + priorWeight * Math.min(Math.max(spread, 0), 1);
    }
    // From the median outwards, so that no interval is narrower than one inside it.
    this.#quantiles = [scoreAt(binAt(0.5))];
    for (let i = LOWER.length - 1, tail = 0.5; i >= 0; i--) {
      tail = Math.min(tail, this.#corrected(2 * LOWER[i], this.#misses[i]) / 2);
      this.#quantiles.unshift(scoreAt(binAt(tail) - 0.5));
      this.#quantiles.push(scoreAt(binAt(1 - tail) + 0.5));
    }
    this.#finishedAtRefresh = this.finished;
    this.#eventsSinceRefresh = 0;
  }

  /**
   * The share of the scores to leave outside an interval that should miss `wanted` of the run times.
   * Scores come late, short jobs first, and habits change, so the scores alone would miss too many.
   */
  #corrected(wanted: number, misses: number): number {
    const excess =
      (misses - wanted * this.finished) / (wanted * (1 - wanted)) +
      ASSUMED_EXCESS * this.#unfinished;
    const jobs = this.finished + DAMPING.jobs + DAMPING.unfinished * this.#unfinished;
    const { gain, least, most } = CORRECTION;
    const shift = Math.min(Math.max((gain * excess) / jobs, least), most);
    return wanted / (wanted + (1 - wanted) * Math.exp(shift));
  }
}
