import { deviation, mean, range } from "d3-array";
import { Gru } from "../../math/learning/gru";
import { train } from "../../math/learning/training";
import { seededRandom } from "../../math/random";
import type { Fitted, ForecastProblem } from "./forecaster";

const WINDOW = 32;
const UNITS = 16;
const MOST_WINDOWS = 5000;

export interface TrainingOptions {
  epochs: number;
  seed: number;
  onProgress?: (share: number) => void;
}

/** A GRU reads the latest values, and predicts the change from the last one for all leads at once. */
export function recurrent(
  { values, training, horizon }: ForecastProblem,
  { epochs, seed, onProgress }: TrainingOptions,
): Fitted {
  const trainingValues = values.subarray(0, training);
  const [centre, spread] = [mean(trainingValues) ?? 0, deviation(trainingValues) || 1];
  const scaled = values.map((value) => (value - centre) / spread);
  const origins = range(WINDOW, training - horizon + 1).slice(-MOST_WINDOWS);
  const change = (known: number, lead: number) => scaled[known + lead] - scaled[known - 1];
  // Each lead's error is scaled by that of the last-value forecast, or far leads would dominate the
  // loss.
  const importance = range(horizon).map(
    (lead) => 1 / horizon / (mean(origins, (known) => change(known, lead) ** 2) || 1),
  );

  const random = seededRandom(seed);
  const network = new Gru({ window: WINDOW, units: UNITS, outputs: horizon }, random);
  // Each window is centred on its own mean, so that a level never seen in training does not
  // mislead.
  const outputsAt = (known: number) => {
    const window = scaled.subarray(known - WINDOW, known);
    const level = mean(window) ?? 0;
    return network.forward(window.map((value) => value - level));
  };
  const loss = (example: number, gradient?: Float64Array) => {
    const known = origins[example];
    const errors = outputsAt(known).map((output, lead) => output - change(known, lead));
    if (gradient) {
      const slopes = errors.map((error, lead) => 2 * importance[lead] * error);
      network.backward(slopes, gradient);
    }
    return errors.reduce((sum, error, lead) => sum + importance[lead] * error * error, 0);
  };
  train(
    { weights: network.weights, loss },
    { examples: origins.length, random, clip: 1, epochs, onProgress },
  );
  return {
    form: `A GRU of ${UNITS} units over ${WINDOW} steps`,
    forecast: (known) => outputsAt(known).map((output) => values[known - 1] + spread * output),
  };
}
