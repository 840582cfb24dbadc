import { minIndex } from "d3-array";
import { fitAutoregression, nextValue } from "../../../math/autoregression";
import { extensionWeights } from "../../../math/polynomial";
import { SortedWindow } from "../../../math/recent";

const TREND_VALUES = 20;
const AR = { order: 3, least: 20, most: 100 };
const ERROR_SMOOTHING = 0.1;
const CUBIC = extensionWeights(TREND_VALUES, 3);

/** Takes each value in turn and gives its forecast of the next, or NaN while it has too few. */
type Model = (y: number) => number;

export function smoothing(alpha = 0.3): Model {
  let level: number | undefined;
  return (y) => {
    level = alpha * y + (1 - alpha) * (level ?? y);
    return level;
  };
}

export function holt(alpha = 0.3, beta = 0.1): Model {
  let level: number | undefined;
  let trend = 0;
  return (y) => {
    const before = level ?? y;
    level = alpha * y + (1 - alpha) * (before + trend);
    trend = beta * (level - before) + (1 - beta) * trend;
    return level + trend;
  };
}

function overLatest(least: number, most: number, forecast: (values: number[]) => number): Model {
  const values: number[] = [];
  return (y) => {
    if (values.push(y) > most) values.shift();
    return values.length < least ? NaN : forecast(values);
  };
}

const MODELS = {
  last: (): Model => (y) => y,
  "median-of-ten": (): Model => {
    const recent = new SortedWindow(10);
    return (y) => {
      recent.add(y);
      return recent.median;
    };
  },
  smoothing: () => smoothing(),
  holt: () => holt(),
  polynomial: () =>
    overLatest(TREND_VALUES, TREND_VALUES, (values) =>
      values.reduce((sum, y, i) => sum + y * CUBIC[i], 0),
    ),
  autoregression: () =>
    overLatest(AR.least, AR.most, (values) =>
      nextValue(fitAutoregression(new Float64Array(values), AR.order), values),
    ),
};

export type ModelId = keyof typeof MODELS;
export const ALL_MODELS = Object.keys(MODELS) as ModelId[];

/** Uses the model with the lowest recent error, or exponential smoothing while none is ready. */
export function bestOf(ids: ModelId[]): Model {
  const models = ids.map((id) => MODELS[id]());
  const standIn = smoothing();
  const forecasts = ids.map(() => NaN);
  const errors = ids.map(() => NaN);
  let [least, most] = [Infinity, -Infinity];
  return (y) => {
    least = Math.min(least, y - Math.LN2);
    most = Math.max(most, y + Math.LN2);
    for (let i = 0; i < models.length; i++) {
      const error = Math.abs(y - forecasts[i]);
      errors[i] = Number.isNaN(errors[i])
        ? error
        : errors[i] + ERROR_SMOOTHING * (error - errors[i]);
      forecasts[i] = Math.min(Math.max(models[i](y), least), most);
    }
    const [plain, best] = [standIn(y), forecasts[Math.max(0, minIndex(errors))]];
    return Number.isNaN(best) ? plain : best;
  };
}
