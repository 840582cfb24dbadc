import { countAtMost } from "../../../math/order";
import { SortedWindow } from "../../../math/recent";
import { type DetectorConstants, TwoSmoothers } from "../../../math/two-smoothers";
import type { Forecast } from "../predictor";
import { bestOf, type ModelId } from "./models";

export const FULL_HORIZON = 32;
export const LEAST_RESIDUALS = 20;
const MOST_RESIDUALS = 200;

/**
 * A change detector, fed each value and its forecast error. On an alarm it returns the values to
 * restart from.
 */
export type ChangeDetector = (y: number, error: number) => number[] | undefined;

/** How many of a class's unfinished jobs use its forecast, this many completions after an alarm. */
export const horizonAfter = (completions: number) => Math.min(2 ** completions, FULL_HORIZON);
/** The factor that widens a class's residuals, this many completions after an alarm. */
export const wideningAfter = (completions: number) => 1 + 0.8 ** completions;

/** The model and residuals learned from one class's finished jobs. Values are logarithms. */
export class ClassState {
  count = 0;
  next = NaN;
  unfinished = 0;
  sinceAlarm = Infinity;
  readonly residuals = new SortedWindow(MOST_RESIDUALS);
  readonly #ids: ModelId[];
  readonly #watch?: ChangeDetector;
  #model: (y: number) => number;
  /** A snapshot of the residuals, shared by all forecasts until the next job ends. */
  #issued?: number[];

  constructor(ids: ModelId[], watch?: ChangeDetector) {
    this.#ids = ids;
    this.#watch = watch;
    this.#model = bestOf(ids);
  }

  /** `issued` is the forecast that the job had at its submission. */
  add(y: number, issued: number): void {
    this.count++;
    this.sinceAlarm++;
    this.#issued = undefined;
    if (!Number.isNaN(issued)) this.residuals.add(y - issued);
    const fresh = this.#watch?.(y, y - this.next);
    if (fresh) {
      this.#model = bestOf(this.#ids);
      this.sinceAlarm = 0;
    }
    for (const value of fresh ?? [y]) this.next = this.#model(value);
  }

  get isWithinHorizon(): boolean {
    const horizon = horizonAfter(this.sinceAlarm);
    return horizon === FULL_HORIZON || this.unfinished < horizon;
  }

  /**
   * A forecast distribution made of this class's residuals around a point. There must be some
   * residuals.
   */
  around(point: number, widening = 1): Forecast {
    this.#issued ??= this.residuals.ascending.slice();
    const residuals = this.#issued;
    const { length } = residuals;
    const ranked = (share: number) => residuals[Math.min(Math.floor(share * length), length - 1)];
    return {
      point,
      quantile: (share) => point * Math.exp(widening * ranked(share)),
      cdf: (value) => countAtMost(residuals, Math.log(value / point) / widening) / length,
    };
  }
}

/** The median absolute value of a standard normal variable. */
const MEDIAN_ERROR = 0.6745;

export function twoSmootherDetector(
  constants: DetectorConstants & { watch: "runtimes" | "errors" },
  detector = new TwoSmoothers(constants),
): ChangeDetector {
  const latest: number[] = [];
  return (y, error) => {
    if (latest.push(y) > constants.runLength) latest.shift();
    const value = constants.watch === "errors" ? Math.abs(error) || 0 : y;
    return detector.add(value) ? latest : undefined;
  };
}

/**
 * The baseline detector: one error above three standard deviations, estimated from the last 100
 * errors.
 */
export function threeSigmaDetector({ warmUp }: DetectorConstants): ChangeDetector {
  const errors = new SortedWindow(100);
  let seen = 0;
  return (y, error) => {
    const deviation = Math.max(0.05, errors.median / MEDIAN_ERROR);
    if (!Number.isNaN(error)) errors.add(Math.abs(error));
    return ++seen > warmUp && Math.abs(error) > 3 * deviation ? [y] : undefined;
  };
}
