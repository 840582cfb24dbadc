import { range } from "d3-array";
import { type Mixture, responsibilities, spreadMeans } from "../mixture";
import type { Random } from "../random";
import { initialise, type Network } from "./training";

const HIDDEN = 32;
const MIN_DEVIATION = 0.05;

export interface MixtureNetwork extends Network {
  forecast(inputs: ArrayLike<number>): Mixture;
}

/** A mixture density network with one hidden layer, after Bishop. It has yet to be trained on the examples. */
export function mixtureNetwork(
  examples: ArrayLike<number>[],
  targets: number[],
  components: number,
  random: Random,
): MixtureNetwork {
  const width = examples[0].length;
  // The outputs are the components' weights, then their means, then their deviations.
  const outputs = new Float64Array(3 * components);
  const hidden = new Float64Array(HIDDEN);
  const hiddenSlopes = new Float64Array(HIDDEN);
  // A unit's weights are followed by its bias.
  const secondLayer = HIDDEN * (width + 1);
  const outputAt = (unit: number) => secondLayer + unit * (HIDDEN + 1);
  const weights = new Float64Array(outputAt(outputs.length));
  for (const unit of range(HIDDEN))
    initialise(weights.subarray(unit * (width + 1)).subarray(0, width), width, HIDDEN, random);
  for (const unit of outputs.keys())
    initialise(
      weights.subarray(outputAt(unit)).subarray(0, HIDDEN),
      HIDDEN,
      outputs.length,
      random,
    );
  for (const [k, mean] of spreadMeans(targets, components).entries())
    weights[outputAt(components + k) + HIDDEN] = mean;

  function activation(first: number, inputs: ArrayLike<number>): number {
    let sum = weights[first + inputs.length];
    for (let i = 0; i < inputs.length; i++) sum += weights[first + i] * inputs[i];
    return sum;
  }

  function forecast(inputs: ArrayLike<number>): Mixture {
    for (let unit = 0; unit < HIDDEN; unit++)
      hidden[unit] = Math.tanh(activation(unit * (width + 1), inputs));
    for (let unit = 0; unit < outputs.length; unit++)
      outputs[unit] = activation(outputAt(unit), hidden);
    const odds = range(components).map((k) => Math.exp(outputs[k] - outputs[0]));
    const total = odds.reduce((a, b) => a + b);
    return odds.map((each, k) => ({
      weight: each / total,
      mean: outputs[components + k],
      variance: (MIN_DEVIATION + Math.exp(outputs[2 * components + k])) ** 2,
    }));
  }

  function addSlopes(
    gradient: Float64Array,
    first: number,
    inputs: ArrayLike<number>,
    slope: number,
  ) {
    for (let i = 0; i < inputs.length; i++) gradient[first + i] += slope * inputs[i];
    gradient[first + inputs.length] += slope;
  }

  function backFromOutput(gradient: Float64Array, unit: number, slope: number) {
    const first = outputAt(unit);
    addSlopes(gradient, first, hidden, slope);
    for (let i = 0; i < HIDDEN; i++) hiddenSlopes[i] += slope * weights[first + i];
  }

  function loss(example: number, gradient?: Float64Array): number {
    const mixture = forecast(examples[example]);
    const { shares, logDensity } = responsibilities(mixture, targets[example]);
    if (!gradient) return -logDensity;
    hiddenSlopes.fill(0);
    for (const [k, { weight, mean, variance }] of mixture.entries()) {
      const deviation = Math.sqrt(variance);
      const z = (targets[example] - mean) / deviation;
      const widening = shares[k] * (1 - z * z) * (1 - MIN_DEVIATION / deviation);
      backFromOutput(gradient, k, weight - shares[k]);
      backFromOutput(gradient, components + k, (-shares[k] * z) / deviation);
      backFromOutput(gradient, 2 * components + k, widening);
    }
    for (let unit = 0; unit < HIDDEN; unit++) {
      const slope = hiddenSlopes[unit] * (1 - hidden[unit] ** 2);
      addSlopes(gradient, unit * (width + 1), examples[example], slope);
    }
    return -logDensity;
  }

  return { weights, loss, forecast };
}
