import { least, mean } from "d3-array";
import { SwitchingFilter } from "../../math/switching-filter";
import type { Estimator } from "./pulling";

const LATEST = 10;
const FEWEST_FOR_A_FILTER = 5;

/** Runs several estimators side by side, and uses the one with the least log error in the last period. */
export class Monitor implements Estimator {
  /** For each period, the estimator that it trusted at its start. */
  readonly trusted: string[] = [];
  readonly #works: number[];
  readonly #seen: number[] = [];
  readonly #estimators: Record<string, () => number>;
  #filter?: SwitchingFilter;
  #period = { first: 0, estimates: [] as [name: string, mean: number][] };
  #best = "";

  /** `requested` is the mean of the tasks' requested times, or NaN. */
  constructor(works: number[], requested: number) {
    this.#works = works;
    this.#estimators = {
      "Mean so far": () => mean(this.#seen) ?? NaN,
      "Latest ten": () => mean(this.#seen.slice(-LATEST)) ?? NaN,
      "Kalman filter": () =>
        this.#filter
          ?.forecast()
          .reduce((all, part) => all + part.weight * Math.exp(part.mean + part.variance / 2), 0) ??
        NaN,
      "Requested time": () => requested,
    };
  }

  get mean(): number {
    return this.#estimators[this.#best]?.() ?? this.#estimates[0]?.[1] ?? NaN;
  }

  learn(task: number): void {
    this.#seen.push(this.#works[task]);
    if (this.#filter) this.#filter.add(Math.log(this.#works[task]));
    else if (this.#seen.length === FEWEST_FOR_A_FILTER)
      this.#filter = SwitchingFilter.fit(this.#seen.map(Math.log), 1);
  }

  review(): void {
    const { first, estimates } = this.#period;
    const actual = mean(this.#seen.slice(first));
    // Switch only if at least two estimators had an estimate to compare.
    if (actual !== undefined && estimates.length > 1)
      this.#best =
        least(estimates, ([, estimate]) => Math.abs(Math.log(estimate / actual)))?.[0] ?? "";
    this.#period = { first: this.#seen.length, estimates: this.#estimates };
    this.trusted.push(this.#best || (this.#estimates[0]?.[0] ?? "None yet"));
  }

  /** The current estimates, leaving out estimators that have none yet. */
  get #estimates(): [string, number][] {
    return Object.entries(this.#estimators)
      .map(([name, estimate]): [string, number] => [name, estimate()])
      .filter(([, estimate]) => estimate > 0);
  }
}
