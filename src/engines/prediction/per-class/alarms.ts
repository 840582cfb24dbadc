import { SortedWindow } from "../../../math/recent";
import { type DetectorConstants, TwoSmoothers } from "../../../math/two-smoothers";

/** How many of a class's jobs must end after an alarm before its response is over. */
export const RESPONSE_JOBS = 16;
/** A value this many median steps from the new level has left it. That is two deviations of normal noise. */
const NEAR_STEPS = 2.1;

/**
 * A change detector, fed each value and its forecast error. On an alarm it returns the values since
 * the change.
 */
export type ChangeDetector = (y: number, error: number) => number[] | undefined;

/** The factor that widens a class's residuals, this many completions after an alarm. */
export const wideningAfter = (completions: number) => 1 + 0.8 ** completions;

/**
 * Forecasts a class from its values since the latest change, for a short while after an alarm. The
 * class's models are left as they are, because in real logs many changes are soon undone.
 */
export class AlarmResponse {
  sinceAlarm = Infinity;
  readonly #detect: ChangeDetector;
  readonly #steps = new SortedWindow(100);
  #sinceChange?: SortedWindow;
  #latest = NaN;

  constructor(detect: ChangeDetector) {
    this.#detect = detect;
  }

  /** How many of the latest values the forecast rests on, or 0 if it is the models' own. */
  get horizon(): number {
    return this.#sinceChange?.ascending.length ?? 0;
  }

  /** Takes a value, the error of its forecast and the models' next forecast. Gives the one to use. */
  add(y: number, error: number, usual: number): number {
    if (!Number.isNaN(this.#latest)) this.#steps.add(Math.abs(y - this.#latest));
    this.#latest = y;
    const changed = this.#detect(y, error);
    this.sinceAlarm = changed ? 0 : this.sinceAlarm + 1;
    if (changed) this.#sinceChange = new SortedWindow(changed.length + RESPONSE_JOBS);
    if (this.sinceAlarm >= RESPONSE_JOBS) this.#sinceChange = undefined;
    if (!this.#sinceChange) return usual;
    for (const value of changed ?? [y]) this.#sinceChange.add(value);
    const level = this.#sinceChange.median;
    const holds = Math.abs(y - level) <= NEAR_STEPS * this.#steps.median;
    return holds ? level : middleOf(level, usual, y);
  }
}

const middleOf = (a: number, b: number, c: number) =>
  Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));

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
