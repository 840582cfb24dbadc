import { HOUR } from "../../math/calendar";
import { runningSum } from "../../math/random";

/** Carbon intensity in g/kWh, hour by hour from time 0. After its last hour it repeats. */
export class Intensity {
  readonly hourly: Float64Array;
  readonly mean: number;
  readonly #sums: Float64Array;

  constructor(hourly: Float64Array) {
    this.hourly = hourly;
    this.#sums = runningSum(hourly);
    this.mean = this.#sums[hourly.length - 1] / hourly.length;
  }

  at(time: number): number {
    return this.hourly[Math.floor(time / HOUR) % this.hourly.length];
  }

  /** The grams emitted by drawing 1 kW over an interval. Partial hours count in proportion. */
  between(from: number, to: number): number {
    return this.#upTo(to / HOUR) - this.#upTo(from / HOUR);
  }

  #upTo(hours: number): number {
    const { length } = this.hourly;
    const whole = Math.floor(hours);
    const hour = whole % length;
    return (whole - hour) * this.mean + this.#sums[hour] - (whole + 1 - hours) * this.hourly[hour];
  }
}
