import type { CodePath, ColumnMethod } from "../../trace/method-names";

/** Describes each predictor. Kept apart so that declarations need not load the predictors themselves. */
export const PREDICTOR_NAMES = {
  similar: "the user's similar jobs, with weights learned as the log goes on",
  "similar-fixed": "the weighted median of the user's similar jobs, with fixed weights",
  requested: "the requested time",
  "last-two": "the mean of the user's last two run times",
  median: "the median of all run times so far",
  auto: "whichever of the class's time-series models has the lowest recent error",
  last: "the class's last run time",
  "median-of-ten": "the median of the class's last ten run times",
  smoothing: "exponential smoothing of the class's run times",
  holt: "Holt's linear trend of the class's run times",
  polynomial: "a cubic trend of the class's run times",
  autoregression: "an autoregression of the class's run times",
  kalman: "a switching Kalman filter of the class's run times",
  "kalman-single": "a Kalman filter of the class's run times, with one regime",
  "mixture-network": "a mixture density network",
  "single-network": "a density network with one component",
  "plain-mixture": "a mixture of three log-normal distributions that knows nothing of the job",
  bayes: "a Bayesian log-normal model whose prior is the parent class",
};

export type PredictorId = keyof typeof PREDICTOR_NAMES;
/** One of ours, or one of the user's own. */
export type AnyPredictor = PredictorId | ColumnMethod | CodePath;
export const PREDICTOR_IDS = Object.keys(PREDICTOR_NAMES) as PredictorId[];
