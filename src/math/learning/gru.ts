import type { Random } from "../random";
import { initialise } from "./training";

interface Shape {
  window: number;
  units: number;
  outputs: number;
}

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

/** A gated recurrent unit over a window of numbers, and a linear read-out that starts at zero. */
export class Gru {
  /**
   * A row for each update gate, reset gate, candidate and output, in that order. A row has a weight
   * for each unit of the state, one for the input, and a bias.
   */
  readonly weights: Float64Array;
  readonly #shape: Shape;
  readonly #width: number;
  /** For each step, the inputs of the gates and of the candidates, laid out like a row of weights. */
  readonly #gateInputs: Float64Array[];
  readonly #candidateInputs: Float64Array[];
  /** For each step, the update gates, the reset gates and the candidates. */
  readonly #activations: Float64Array[];

  constructor(shape: Shape, random: Random) {
    const { window, units, outputs } = shape;
    const width = units + 2;
    const steps = (length: number) =>
      Array.from({ length: window + 1 }, () => new Float64Array(length).fill(1, length - 1));
    this.#shape = shape;
    this.#width = width;
    this.#gateInputs = steps(width);
    this.#candidateInputs = steps(width);
    this.#activations = steps(3 * units);
    this.weights = new Float64Array((3 * units + outputs) * width);
    for (let row = 0; row < 3 * units; row++)
      initialise(
        this.weights.subarray(row * width, (row + 1) * width - 1),
        units + 1,
        units,
        random,
      );
  }

  forward(inputs: Float64Array): Float64Array {
    const { window, units, outputs } = this.#shape;
    for (let step = 0; step < window; step++) {
      const state = this.#gateInputs[step];
      const next = this.#gateInputs[step + 1];
      const reset = this.#candidateInputs[step];
      const active = this.#activations[step];
      state[units] = reset[units] = inputs[step];
      for (let row = 0; row < 2 * units; row++)
        active[row] = sigmoid(this.#weightedSum(row, state));
      for (let unit = 0; unit < units; unit++) reset[unit] = active[units + unit] * state[unit];
      for (let unit = 0; unit < units; unit++) {
        // This is tanh, and quicker than Math.tanh.
        const candidate = 2 * sigmoid(2 * this.#weightedSum(2 * units + unit, reset)) - 1;
        active[2 * units + unit] = candidate;
        next[unit] = state[unit] + active[unit] * (candidate - state[unit]);
      }
    }
    const last = this.#gateInputs[window];
    return new Float64Array(outputs).map((_, output) =>
      this.#weightedSum(3 * units + output, last),
    );
  }

  /** Adds to `gradient`, given the loss's derivative for each output of the latest `forward`. */
  backward(slopes: Float64Array, gradient: Float64Array): void {
    const { window, units, outputs } = this.#shape;
    let [later, earlier, byReset] = [0, 1, 2].map(() => new Float64Array(this.#width));
    for (let output = 0; output < outputs; output++)
      this.#backpropagate(
        3 * units + output,
        slopes[output],
        this.#gateInputs[window],
        later,
        gradient,
      );
    for (let step = window - 1; step >= 0; step--) {
      const state = this.#gateInputs[step];
      const active = this.#activations[step];
      byReset.fill(0);
      earlier.fill(0);
      for (let unit = 0; unit < units; unit++) {
        const update = active[unit];
        const candidate = active[2 * units + unit];
        const byCandidate = later[unit] * update * (1 - candidate * candidate);
        const byUpdate = later[unit] * (candidate - state[unit]) * update * (1 - update);
        this.#backpropagate(
          2 * units + unit,
          byCandidate,
          this.#candidateInputs[step],
          byReset,
          gradient,
        );
        this.#backpropagate(unit, byUpdate, state, earlier, gradient);
      }
      for (let unit = 0; unit < units; unit++) {
        const gate = active[units + unit];
        const byGate = byReset[unit] * state[unit] * gate * (1 - gate);
        this.#backpropagate(units + unit, byGate, state, earlier, gradient);
        earlier[unit] += later[unit] * (1 - active[unit]) + byReset[unit] * gate;
      }
      [later, earlier] = [earlier, later];
    }
  }

  #weightedSum(row: number, seen: Float64Array): number {
    const { weights } = this;
    const first = row * this.#width;
    let sum = 0;
    for (let i = 0; i < seen.length; i++) sum += weights[first + i] * seen[i];
    return sum;
  }

  /** Propagates the derivative of a row's sum to its weights and to its inputs. */
  #backpropagate(
    row: number,
    slope: number,
    seen: Float64Array,
    bySeen: Float64Array,
    gradient: Float64Array,
  ) {
    const { weights } = this;
    const first = row * this.#width;
    for (let i = 0; i < seen.length; i++) {
      gradient[first + i] += slope * seen[i];
      bySeen[i] += slope * weights[first + i];
    }
  }
}
