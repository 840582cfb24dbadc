import { SwitchingFilter } from "../../math/switching-filter";
import type { Jobs } from "../../trace/jobs";
import { classLadder } from "./class-ladder";
import { logNormalForecast } from "./log-normal";
import { logOf, type Predictor } from "./predictor";
import { untilTrained } from "./until-trained";

export const LEAST_FITTED = 30;
export const MOST_FITTED = 500;
export const MOST_REGIMES = 3;
const LONGEST_BETWEEN_FITS = 2000;

/** One class's filter. It is fitted again each time that the class has doubled. */
class RefittingFilter {
  filter?: SwitchingFilter;
  readonly #regimes: number;
  readonly #latest: number[] = [];
  #count = 0;
  #due = LEAST_FITTED;

  constructor(regimes: number) {
    this.#regimes = regimes;
  }

  add(y: number): void {
    if (this.#latest.push(y) > MOST_FITTED) this.#latest.shift();
    this.filter?.add(y);
    if (++this.#count < this.#due) return;
    this.#due += Math.min(this.#count, LONGEST_BETWEEN_FITS);
    this.filter = SwitchingFilter.fit(this.#latest, this.#regimes);
    for (const value of this.#latest) this.filter.add(value);
  }
}

export function kalman(jobs: Jobs, classes: string, regimes = MOST_REGIMES): Predictor {
  const request = jobs.numbers("requestedTime");
  const ladderOf = classLadder(jobs, classes, () => new RefittingFilter(regimes));
  return untilTrained(jobs, {
    forecast(job) {
      const filter = ladderOf(job).findLast((each) => each.filter)?.filter;
      return filter && logNormalForecast(filter.forecast(), request[job]);
    },
    learn(job, runtime) {
      for (const each of ladderOf(job)) each.add(logOf(runtime));
    },
    forget() {},
  });
}
