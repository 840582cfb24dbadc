import { cross, least } from "d3-array";
import { runningSum } from "../../math/random";
import { totals } from "../../math/statistics";
import { type Fitted, type ForecastProblem, fitShares, sumOfSquares } from "./forecaster";

/** The orders tried for p and for q. The recursions below are written out for two terms. */
const ORDERS = [0, 1, 2];
const MOST_FITTED = 5000;
const KPSS_AT_5_PERCENT = 0.463;

/** Each part has two coefficients, of which those beyond its order are zero. */
interface Arma {
  ar: number[];
  ma: number[];
}

/** ARIMA(p, d, q). The KPSS test decides d, and Akaike's criterion p and q. */
export function arima({ values, training, horizon }: ForecastProblem): Fitted {
  const fitted = (all: Float64Array) => all.subarray(Math.max(1, training - MOST_FITTED), training);
  const isDifferenced = kpss(fitted(values)) > KPSS_AT_5_PERCENT;
  const { mean } = totals(fitted(values));
  const offsets = values.map(
    (value, i) => value - (isDifferenced ? (values[i - 1] ?? value) : mean),
  );
  const fits = cross(ORDERS, ORDERS, (p, q) => fitArma(fitted(offsets), p, q));
  const { ar, ma, p, q } = least(fits, ({ criterion }) => criterion) ?? fits[0];
  const shocks = shocksOf({ ar, ma }, offsets);
  return {
    form: `ARIMA(${p}, ${Number(isDifferenced)}, ${q})`,
    forecast(known) {
      let [last, before] = [offsets[known - 1], offsets[known - 2]];
      const movingAverageTerms = [
        ma[0] * shocks[known - 1] + ma[1] * shocks[known - 2],
        ma[1] * shocks[known - 1],
      ];
      const ahead = new Float64Array(horizon).map((_, lead) => {
        [last, before] = [ar[0] * last + ar[1] * before + (movingAverageTerms[lead] ?? 0), last];
        return last;
      });
      return isDifferenced
        ? runningSum(ahead).map((change) => values[known - 1] + change)
        : ahead.map((offset) => mean + offset);
    },
  };
}

/** By conditional least squares, over partial autocorrelations, so that it is stationary and invertible. */
export function fitArma(offsets: Float64Array, p: number, q: number) {
  const coefficients = (shares: number[]) => {
    const [first = 0, second = 0] = shares.map((share) => 2 * share - 1);
    return [first * (1 - second), second];
  };
  const armaOf = (shares: number[]): Arma => ({
    ar: coefficients(shares.slice(0, p)),
    ma: coefficients(shares.slice(p)).map((coefficient) => -coefficient),
  });
  const { shares, criterion } = fitShares(new Array(p + q).fill(0.5), (tried) =>
    shocksOf(armaOf(tried), offsets),
  );
  return { ...armaOf(shares), p, q, criterion };
}

function shocksOf({ ar, ma }: Arma, offsets: Float64Array): Float64Array {
  const shocks = new Float64Array(offsets.length);
  for (let i = 2; i < offsets.length; i++) {
    const expected = ar[0] * offsets[i - 1] + ar[1] * offsets[i - 2];
    shocks[i] = offsets[i] - expected - ma[0] * shocks[i - 1] - ma[1] * shocks[i - 2];
  }
  return shocks;
}

/** The statistic of Kwiatkowski, Phillips, Schmidt and Shin. It is large when the level wanders. */
function kpss(values: Float64Array): number {
  const { mean, count } = totals(values);
  const offsets = values.map((value) => value - mean);
  const lags = Math.floor(12 * (count / 100) ** 0.25);
  let longRun = sumOfSquares(offsets);
  for (let lag = 1; lag <= lags; lag++) {
    const weight = 2 * (1 - lag / (lags + 1));
    for (let i = lag; i < count; i++) longRun += weight * offsets[i] * offsets[i - lag];
  }
  return sumOfSquares(runningSum(offsets)) / (count * longRun);
}
