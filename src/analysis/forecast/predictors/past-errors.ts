import { countAtMost } from "../../../math/order";
import { runningSum } from "../../../math/random";
import type { Seconds } from "../../../trace/metrics";
import { vagueForecast } from "./log-normal";
import type { Forecast } from "./predictor";

const BINS_A_DOUBLING = 64;
const DOUBLINGS = 24;
const MIDDLE = BINS_A_DOUBLING * DOUBLINGS;
/** The distribution is worked out again after this many errors, or 1% more if that is later. */
const REFRESH = 20;

const placeOf = (ratio: number) =>
  Math.min(Math.max(MIDDLE + Math.log2(ratio) * BINS_A_DOUBLING, 1), 2 * MIDDLE - 1);

/** Makes a distribution of a bare number, from how the run times so far stood to their forecasts. */
export class PastErrors {
  readonly #counts = new Float64Array(2 * MIDDLE);
  #shares?: Float64Array;
  #total = 0;
  #due = REFRESH;

  add(actualOverForecast: number): void {
    this.#counts[Math.floor(placeOf(actualOverForecast))]++;
    if (++this.#total < this.#due) return;
    this.#due += Math.max(REFRESH, this.#total / 100);
    this.#shares = runningSum(this.#counts).map((count) => count / this.#total);
  }

  around(point: Seconds): Forecast {
    const shares = this.#shares;
    if (!shares) return vagueForecast(point);
    return {
      point,
      isGuess: true,
      quantile(share) {
        const bin = countAtMost(shares, share);
        const within = (share - shares[bin - 1]) / (shares[bin] - shares[bin - 1]);
        return point * 2 ** ((bin + within - MIDDLE) / BINS_A_DOUBLING);
      },
      cdf(runtime) {
        const place = placeOf(runtime / point);
        const bin = Math.floor(place);
        return shares[bin - 1] + (place - bin) * (shares[bin] - shares[bin - 1]);
      },
    };
  }
}
