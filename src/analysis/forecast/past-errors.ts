const BINS_A_DOUBLING = 64;
const DOUBLINGS = 24;
const MIDDLE = BINS_A_DOUBLING * DOUBLINGS;
/** The bounds are worked out again after this many errors, and first after as many. */
const REFRESH = 20;

/** The factors within which the middle 90% of the actual run times so far lay of their forecasts. */
export class PastErrors {
  low = NaN;
  high = NaN;
  readonly #counts = new Uint32Array(2 * MIDDLE);
  #total = 0;

  add(actualOverForecast: number): void {
    const bin = MIDDLE + Math.floor(Math.log2(actualOverForecast) * BINS_A_DOUBLING);
    this.#counts[Math.min(Math.max(bin, 0), this.#counts.length - 1)]++;
    if (++this.#total % REFRESH !== 0) return;
    this.low = this.#quantile(0.05);
    this.high = this.#quantile(0.95);
  }

  #quantile(share: number): number {
    let bin = 0;
    let wanted = share * this.#total;
    while (this.#counts[bin] < wanted) wanted -= this.#counts[bin++];
    return 2 ** ((bin - MIDDLE + wanted / this.#counts[bin]) / BINS_A_DOUBLING);
  }
}
