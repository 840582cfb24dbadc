import type { Random } from "../../../math/random";
import { softmax } from "./candidates";
import { SITUATION } from "./situation";
import { COEFFICIENTS, DescribedCandidates, firstCoefficients, TRAITS } from "./traits";

/** A multiple of four. */
const UNITS = 12;
const LEARNING_RATE = { shared: 0.04, user: 0.05, network: 0.025 };
/** A candidate whose slope is smaller than this is not worth the time. */
const NEGLIGIBLE = 3e-4;

/** All that decides the weights of one job's candidates. */
export class Example {
  readonly candidates = new DescribedCandidates();
  readonly situation = new Float64Array(SITUATION);
}

/** One user's departures from the shared coefficients. */
export class UserCoefficients {
  readonly values = new Float64Array(COEFFICIENTS);
  readonly squares = new Float64Array(COEFFICIENTS).fill(1);
}

/**
 * Weighs a candidate by exp(its band's bias + Σ trait × coefficient). Each coefficient and bias is
 * the sum of three parts: a shared one, the user's own, and what a network with one hidden layer
 * makes of the job's situation. AdaGrad learns all three, the last two from zero.
 */
export class Weighting {
  readonly #shared = firstCoefficients();
  readonly #squares = new Float64Array(COEFFICIENTS).fill(1);
  readonly #toUnits: Float64Array;
  readonly #unitSquares = new Float64Array(UNITS).fill(1);
  readonly #fromUnits = new Float64Array(COEFFICIENTS * UNITS);

  readonly #units = new Float64Array(UNITS);
  readonly #unitSlopes = new Float64Array(UNITS);
  readonly #coefficients = new Float64Array(COEFFICIENTS);
  readonly #slopes = new Float64Array(COEFFICIENTS);

  constructor(random: Random) {
    this.#toUnits = Float64Array.from({ length: UNITS * SITUATION }, () => 0.7 * (random() - 0.5));
  }

  /** Writes the candidates' weights, which sum to 1. */
  weigh({ candidates, situation }: Example, user: UserCoefficients, weights: Float64Array): void {
    const { count, traits, biases } = candidates;
    const units = this.#units;
    const coefficients = this.#coefficients;
    units.fill(0);
    addProducts(this.#toUnits, situation, UNITS, SITUATION, units);
    for (let unit = 0; unit < UNITS; unit++) units[unit] /= 1 + Math.abs(units[unit]);
    for (let i = 0; i < COEFFICIENTS; i++) coefficients[i] = this.#shared[i] + user.values[i];
    addProducts(this.#fromUnits, units, COEFFICIENTS, UNITS, coefficients);
    for (let i = 0; i < count; i++) weights[i] = coefficients[biases[i]];
    addProducts(traits, coefficients, count, TRAITS, weights);
    softmax(weights, count);
  }

  /** Moves weight to the candidates with higher rewards. It must follow `weigh` of the same example. */
  learn(
    { candidates, situation }: Example,
    user: UserCoefficients,
    weights: Float64Array,
    rewards: Float64Array,
  ): void {
    const slopes = this.#slopesOf(candidates, weights, rewards);
    const units = this.#units;
    const unitSlopes = this.#unitSlopes.fill(0);
    const fromUnits = this.#fromUnits;
    const toUnits = this.#toUnits;
    for (let i = 0; i < COEFFICIENTS; i++) {
      const slope = slopes[i];
      if (slope === 0) continue;
      const step = adaGradStep(this.#squares, i, slope);
      this.#shared[i] += LEARNING_RATE.shared * step;
      user.values[i] += LEARNING_RATE.user * adaGradStep(user.squares, i, slope);
      for (let unit = 0, at = i * UNITS; unit < UNITS; unit++, at++) {
        unitSlopes[unit] += slope * fromUnits[at];
        fromUnits[at] += LEARNING_RATE.network * step * units[unit];
      }
    }
    for (let unit = 0; unit < UNITS; unit++) {
      const slope = unitSlopes[unit] * (1 - Math.abs(units[unit])) ** 2;
      const step = LEARNING_RATE.network * adaGradStep(this.#unitSquares, unit, slope);
      for (let i = 0; i < SITUATION; i++) toUnits[unit * SITUATION + i] += step * situation[i];
    }
  }

  /** The slope of the weighted mean reward in each coefficient. */
  #slopesOf(
    { count, traits, biases }: DescribedCandidates,
    weights: Float64Array,
    rewards: Float64Array,
  ): Float64Array {
    const slopes = this.#slopes.fill(0);
    let mean = 0;
    for (let i = 0; i < count; i++) mean += weights[i] * rewards[i];
    for (let i = 0; i < count; i++) {
      const slope = weights[i] * (rewards[i] - mean);
      if (Math.abs(slope) < NEGLIGIBLE) continue;
      slopes[biases[i]] += slope;
      for (let trait = 0, at = i * TRAITS; trait < TRAITS; trait += 4, at += 4) {
        slopes[trait] += slope * traits[at];
        slopes[trait + 1] += slope * traits[at + 1];
        slopes[trait + 2] += slope * traits[at + 2];
        slopes[trait + 3] += slope * traits[at + 3];
      }
    }
    return slopes;
  }
}

function adaGradStep(squares: Float64Array, i: number, slope: number): number {
  squares[i] += slope * slope;
  return slope / Math.sqrt(squares[i]);
}

/** Adds matrix × vector to the sums. Taking four columns at a time is far quicker. */
function addProducts(
  matrix: Float64Array,
  vector: Float64Array,
  rows: number,
  columns: number,
  sums: Float64Array,
): void {
  for (let first = 0; first < columns; first += 4) {
    const a = vector[first];
    const b = vector[first + 1];
    const c = vector[first + 2];
    const d = vector[first + 3];
    for (let row = 0, at = first; row < rows; row++, at += columns)
      sums[row] += a * matrix[at] + b * matrix[at + 1] + (c * matrix[at + 2] + d * matrix[at + 3]);
  }
}
