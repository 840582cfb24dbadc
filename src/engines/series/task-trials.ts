import { max, mean, range } from "d3-array";
import { type Autoregression, fitAutoregression } from "../../math/autoregression";
import { sumOfSquares } from "./forecaster";
import { type EvenSeries, measuredValues, trainingLength } from "./grid";
import type { Host } from "./host";
import { STEPS_PER_COEFFICIENT } from "./methods";
import { outlookOf, peakBound, replay, runningTime } from "./running-time";

const MOST_TRIALS = 400;
/** Staggers the starts, which at even intervals could all meet one phase of a periodic load. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Predictor {
  name: string;
  colour: number;
  fit(past: Float64Array, order: number): Autoregression;
}

/** The baselines are autoregressions too: with no coefficient, and with a single one of 1. */
export const PREDICTORS: Predictor[] = [
  {
    name: "Autoregression",
    colour: 1,
    fit: (past, order) =>
      fitAutoregression(past, Math.min(order, Math.floor(past.length / STEPS_PER_COEFFICIENT))),
  },
  { name: "Window mean", colour: 2, fit: (past) => fitAutoregression(past, 0) },
  {
    name: "Last value",
    colour: 0,
    fit(past) {
      const changes = past.subarray(1).map((value, i) => value - past[i]);
      return {
        mean: 0,
        coefficients: Float64Array.of(1),
        variance: sumOfSquares(changes) / changes.length,
      };
    },
  },
];

/** Times are in steps. */
export interface Task {
  /** The autoregression's order, and how many past steps it is fitted to. */
  order: number;
  window: number;
  confidence: number;
  discount: number;
  work: number;
  /** How far the load is forecast. */
  horizon: number;
}

export type Prediction = ReturnType<typeof predict>;

/** Predicts the running time and peak memory for a task that starts after the first `known` steps. */
export function predict({ load, memory }: Host, predictor: Predictor, task: Task, known: number) {
  const outlook = ({ values, ceiling }: EvenSeries, steps: number) => {
    const past = values.subarray(Math.max(0, known - task.window), known);
    return outlookOf(predictor.fit(past, task.order), past, steps, ceiling);
  };
  const loads = outlook(load, task.horizon);
  const time = runningTime(loads, task.work, task.confidence, task.discount);
  const memories = memory && outlook(memory, Math.min(task.horizon, Math.ceil(time.high)));
  return { ...time, loads, memories, peak: memories ? peakBound(memories, task.confidence) : NaN };
}

/** Starts tasks all over the test part. Those that would outlast the series, or meet a gap, are left out. */
export function startsOf(load: EvenSeries, work: number) {
  const { length, values, measured } = load;
  const training = trainingLength(load);
  const stride = Math.ceil((length - training) / MOST_TRIALS);
  return range(training, length, stride)
    .map((first, i) => first + Math.floor(((i * GOLDEN_RATIO) % 1) * stride))
    .map((known) => ({ known, actual: replay(values.subarray(known), work) }))
    .filter(
      ({ known, actual }) =>
        actual > 0 && !measured.subarray(known - 1, known + Math.ceil(actual)).includes(0),
    );
}

export type Trials = ReturnType<typeof trialsOf>;

export function trialsOf(
  host: Host,
  predictor: Predictor,
  task: Task,
  starts: ReturnType<typeof startsOf>,
  leads: number,
) {
  const { load, memory } = host;
  const inUse = memory && measuredValues(memory);
  const trials = starts.map(({ known, actual }) => {
    const { expected, low, high, peak, loads } = predict(host, predictor, task, known);
    const errors = loads.path
      .slice(0, leads)
      .map((value, i) => (load.measured[known + i] ? value - load.values[known + i] : NaN));
    const used = max(inUse?.subarray(known, known + Math.ceil(actual)) ?? []) ?? NaN;
    return { known, actual, expected, low, high, errors, slack: peak - used };
  });
  const average = (of: (trial: (typeof trials)[0]) => number) => mean(trials, of) ?? NaN;
  // The estimate and the replay round differently, which matters when the load never changes.
  const holds = ({ actual, low, high }: (typeof trials)[0]) =>
    low <= actual * (1 + 1e-9) && actual <= high * (1 + 1e-9);
  return {
    times: trials.map(({ errors, slack, ...times }) => times),
    coverage: average((trial) => Number(holds(trial))),
    span: average(({ low, high }) => high - low),
    error: average(({ expected, actual }) => Math.abs(expected - actual)),
    held: average(({ slack }) => (Number.isNaN(slack) ? NaN : Number(slack >= 0))),
    slack: average(({ slack }) => slack),
    rmseByLead: range(leads).map((lead) => Math.sqrt(average(({ errors }) => errors[lead] ** 2))),
  };
}
