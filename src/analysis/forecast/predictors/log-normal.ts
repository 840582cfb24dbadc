import { explain, type Mixture, mixtureCdf, mixtureQuantile } from "../../../math/mixture";
import type { Seconds } from "../../../trace/metrics";
import { capped, type Forecast, logOf } from "./predictor";

/** Of a run time's logarithm about a forecast, before there are errors to go by. */
export const VAGUE_VARIANCE = 4;

/** From a mixture of normal distributions of the logarithm. The point is the median. */
export function logNormalForecast(mixture: Mixture, request: Seconds): Forecast {
  const quantile = (share: number) => Math.exp(mixtureQuantile(mixture, share));
  return {
    point: capped(quantile(0.5), request),
    quantile,
    cdf: (runtime) => mixtureCdf(mixture, Math.log(runtime)),
    logDensity: (runtime) => explain(mixture, logOf(runtime)).logDensity,
  };
}

export function vagueForecast(point: Seconds): Forecast {
  const around = [{ weight: 1, mean: Math.log(point), variance: VAGUE_VARIANCE }];
  const { quantile, cdf } = logNormalForecast(around, NaN);
  return {
    point,
    quantile,
    cdf,
    fallback: "had too few errors to go by, and have a wide interval",
  };
}
