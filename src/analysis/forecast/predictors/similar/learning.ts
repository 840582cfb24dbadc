import { type Offers, room, TRAITS, weigh } from "./offers";

const RATE = 0.05;
/** How near, in logarithms, an offer must be to the run time to count as right. */
const NEARNESS = 0.1;
/** What a wrong offer still counts for, so that a job that none foresaw teaches nothing. */
const CONSOLATION = 0.01;

/** Coefficients that move, by AdaGrad, towards the weights under which each run time was likeliest. */
export class Coefficients {
  readonly values: Float64Array;
  readonly #squares = new Float64Array(TRAITS).fill(1);
  readonly #slopes = new Float64Array(TRAITS);
  readonly #weights = room();
  readonly #credits = room();

  constructor(first: Float64Array) {
    this.values = first;
  }

  learn(offers: Offers, logRuntime: number): void {
    const { count, logs, traits } = offers;
    const [weights, credits, slopes] = [this.#weights, this.#credits, this.#slopes.fill(0)];
    weigh(offers, this.values, weights);
    let likelihood = 0;
    for (let offer = 0; offer < count; offer++) {
      const nearness = Math.exp(-Math.abs(logs[offer] - logRuntime) / NEARNESS);
      credits[offer] = weights[offer] * (nearness + CONSOLATION);
      likelihood += credits[offer];
    }
    for (let offer = 0; offer < count; offer++) {
      const surplus = credits[offer] / likelihood - weights[offer];
      for (let i = 0; i < TRAITS; i++) slopes[i] += surplus * traits[offer * TRAITS + i];
    }
    for (let i = 0; i < TRAITS; i++) {
      this.#squares[i] += slopes[i] ** 2;
      this.values[i] += (RATE * slopes[i]) / Math.sqrt(this.#squares[i]);
    }
  }
}
