import { least } from "d3-array";
import { totals } from "../../math/statistics";
import { type Fitted, type ForecastProblem, fitShares } from "./forecaster";

const LEAST_CYCLES = 3;
const DAMPING = 0.9;

/** Additive, with a damped trend. Akaike's criterion chooses a daily cycle, a weekly one or none. */
export function holtWinters({ values, training, horizon, stepsADay }: ForecastProblem): Fitted {
  const trainingValues = values.subarray(0, training);
  const fits = Object.entries({ no: 1, "a daily": stepsADay, "a weekly": 7 * stepsADay })
    .map(([name, steps]) => ({ name, period: Math.round(steps) }))
    .filter(({ period }) => period >= 1 && period * LEAST_CYCLES <= training)
    .map(({ name, period }) => {
      const cycle = meanCycle(trainingValues, period);
      const { shares, criterion } = fitShares(
        [0.3, 0.05, 0.05],
        (tried) => smooth(trainingValues, cycle, tried).errors,
      );
      return { name, cycle, shares, criterion: criterion + 2 * period };
    });
  const { name, cycle, shares } = least(fits, ({ criterion }) => criterion) ?? fits[0];
  const { levels, trends, seasons } = smooth(values, cycle, shares);
  return {
    form: `With ${name} cycle`,
    forecast(known) {
      let [level, trend] = [levels[known - 1], trends[known - 1]];
      return new Float64Array(horizon).map((_, lead) => {
        trend *= DAMPING;
        level += trend;
        return level + seasons[known + (lead % cycle.length)];
      });
    },
  };
}

/** How far each phase lies from the mean of its own cycle, on average. */
function meanCycle(values: Float64Array, period: number): Float64Array {
  const cycle = new Float64Array(period);
  const cycles = Math.floor(values.length / period);
  for (let first = 0; first < cycles * period; first += period) {
    const { mean } = totals(values.subarray(first, first + period));
    for (let phase = 0; phase < period; phase++)
      cycle[phase] += (values[first + phase] - mean) / cycles;
  }
  return cycle;
}

/** The level and trend after each value, and the seasonal term that each step was expected to have. */
export function smooth(values: Float64Array, cycle: Float64Array, [alpha, beta, gamma]: number[]) {
  const [levels, trends, errors] = [0, 1, 2].map(() => new Float64Array(values.length));
  const seasons = new Float64Array(values.length + cycle.length);
  seasons.set(cycle);
  let level = values[0] - cycle[0];
  let trend = 0;
  for (let i = 0; i < values.length; i++) {
    const error = values[i] - level - DAMPING * trend - seasons[i];
    levels[i] = level += DAMPING * trend + alpha * error;
    trends[i] = trend = DAMPING * trend + alpha * beta * error;
    seasons[i + cycle.length] = seasons[i] + (1 - alpha) * gamma * error;
    errors[i] = error;
  }
  return { levels, trends, seasons, errors };
}
