import { type Mixture, mixtureCdf, mixtureQuantile, responsibilities } from "../../math/mixture";
import type { Seconds } from "../../trace/metrics";
import { capped, type Forecast, logOf } from "./predictor";

/** From a mixture of normal distributions of the logarithm. The point is the median. */
export function logNormalForecast(mixture: Mixture, request: Seconds): Forecast {
  const quantile = (share: number) => Math.exp(mixtureQuantile(mixture, share));
  return {
    point: capped(quantile(0.5), request),
    quantile,
    cdf: (runtime) => mixtureCdf(mixture, Math.log(runtime)),
    logDensity: (runtime) => responsibilities(mixture, logOf(runtime)).logDensity,
  };
}

/**
 * Wraps a point forecast in a log-logistic distribution, whose CDF and quantiles are cheap.
 * Calibration sets its spread.
 */
export function vagueForecast(point: Seconds, isGuess?: boolean): Forecast {
  return {
    point,
    isGuess,
    quantile: (share) => (point * share) / (1 - share),
    cdf: (runtime) => 1 / (1 + point / runtime),
  };
}
