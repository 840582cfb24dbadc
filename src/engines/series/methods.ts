import { fitAutoregression } from "../../math/autoregression";
import { arima } from "./arima";
import {
  type Fitted,
  type ForecastProblem,
  iterate,
  lastValue,
  sameTimeYesterday,
} from "./forecaster";
import { holtWinters } from "./holt-winters";
import { recurrent, type TrainingOptions } from "./recurrent";
import { wavelet } from "./wavelet";

const ORDER = 16;
export const STEPS_PER_COEFFICIENT = 10;

export interface Method {
  name: string;
  isSimple?: boolean;
  /** The fewest training steps that it needs. */
  needs?(setting: ForecastProblem): number;
  /** It needs a step that divides a day. */
  isDaily?: boolean;
  fit(setting: ForecastProblem, options: TrainingOptions): Fitted;
}

function autoregression({ values, training, horizon }: ForecastProblem): Fitted {
  const order = Math.min(ORDER, Math.floor(training / STEPS_PER_COEFFICIENT));
  const model = fitAutoregression(values.subarray(0, training), order);
  return {
    form: `AR(${order})`,
    forecast: (known) => iterate(model, values.subarray(0, known), horizon),
  };
}

/** Simplest first, which is how ties are settled. */
export const METHODS: Record<string, Method> = {
  last: { name: "Last value", isSimple: true, fit: lastValue },
  yesterday: {
    name: "Same time yesterday",
    isSimple: true,
    isDaily: true,
    // The back-test's warm-up begins before the training part ends.
    needs: ({ stepsADay }) => Math.ceil(1.25 * stepsADay),
    fit: sameTimeYesterday,
  },
  "holt-winters": { name: "Holt–Winters", fit: holtWinters },
  ar: { name: "Autoregression", fit: autoregression },
  arima: { name: "ARIMA", needs: () => 50, fit: arima },
  wavelet: { name: "Wavelet", needs: ({ horizon }) => 64 + horizon, fit: wavelet },
  network: { name: "Recurrent network", needs: ({ horizon }) => 150 + horizon, fit: recurrent },
};
