import jStat from "jstat";

const HALVINGS = 40;
const NEWTON_STEPS = 50;
const SHAPES = [1e-3, 1e4];

/** As SciPy has them: a log-normal's shape is σ and its scale is e^μ. */
export interface Fit {
  name: string;
  shape: number;
  scale: number;
  cdf(value: number): number;
  /** Kolmogorov–Smirnov. */
  distance: number;
}

/** The distinct values' logarithms minus their mean, and each one's share of all the values. */
interface Logs {
  offsets: number[];
  shares: number[];
}

/** Maximum-likelihood fits to ascending positive values, closest first. None if all are equal. */
export function fitDistributions(ascending: Float64Array): Fit[] {
  const { length } = ascending;
  if (!(ascending[length - 1] > ascending[0] * (1 + 1e-9))) return [];
  const logs: Logs = { offsets: [], shares: [] };
  let [mean, meanLog] = [0, 0];
  for (let from = 0, to = 1; from < length; from = to++) {
    while (to < length && ascending[to] === ascending[from]) to++;
    const [log, share] = [Math.log(ascending[from]), (to - from) / length];
    logs.offsets.push(log);
    logs.shares.push(share);
    mean += share * ascending[from];
    meanLog += share * log;
  }
  logs.offsets = logs.offsets.map((log) => log - meanLog);
  const deviation = Math.sqrt(
    logs.offsets.reduce((sum, offset, i) => sum + logs.shares[i] * offset ** 2, 0),
  );
  const weibull = weibullOf(logs, deviation);
  const gamma = gammaShape(Math.log(mean) - meanLog);
  const scored = (
    name: string,
    shape: number,
    scale: number,
    standard: (x: number) => number,
  ): Fit => {
    const cdf = (value: number) => standard(value / scale);
    return { name, shape, scale, cdf, distance: ksDistance(ascending, cdf) };
  };
  return [
    scored("Log-normal", deviation, Math.exp(meanLog), (x) =>
      jStat.normal.cdf(Math.log(x), 0, deviation),
    ),
    scored(
      "Weibull",
      weibull.shape,
      Math.exp(meanLog + weibull.logScale),
      (x) => -Math.expm1(-(x ** weibull.shape)),
    ),
    scored("Gamma", gamma, mean / gamma, (x) => jStat.lowRegGamma(gamma, x)),
    scored("Exponential", NaN, mean, (x) => -Math.expm1(-x)),
  ].sort((a, b) => a.distance - b.distance);
}

/** Newton's method on the profile likelihood, from the shape that has the logarithms' deviation. */
function weibullOf({ offsets, shares }: Logs, deviation: number) {
  const largest = offsets[offsets.length - 1];
  let shape = Math.PI / Math.sqrt(6) / deviation;
  for (let step = 1; ; step++) {
    let [total, first, second] = [0, 0, 0];
    for (let i = 0; i < offsets.length; i++) {
      const weight = shares[i] * Math.exp(shape * (offsets[i] - largest));
      total += weight;
      first += weight * offsets[i];
      second += weight * offsets[i] ** 2;
    }
    const change =
      (first / total - 1 / shape) / (second / total - (first / total) ** 2 + shape ** -2);
    if (Math.abs(change) < 1e-7 * shape || step === NEWTON_STEPS)
      return { shape, logScale: largest + Math.log(total) / shape };
    shape = Math.max(shape - change, shape / 2);
  }
}

/** Solves ln k − ψ(k) = ln(mean) − mean(ln). */
function gammaShape(excess: number): number {
  const digamma = (k: number) =>
    (jStat.gammaln(k * 1.0001) - jStat.gammaln(k * 0.9999)) / (0.0002 * k);
  let [low, high] = SHAPES;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = Math.sqrt(low * high);
    if (Math.log(middle) - digamma(middle) > excess) low = middle;
    else high = middle;
  }
  return low;
}

/** Both curves rise, so a stretch whose ends cannot beat the widest gap so far is skipped. */
export function ksDistance(ascending: Float64Array, cdf: (value: number) => number): number {
  const { length } = ascending;
  let widest = 0;
  const visit = (i: number) => {
    const share = cdf(ascending[i]);
    widest = Math.max(widest, share - i / length, (i + 1) / length - share);
    return share;
  };
  const search = (low: number, atLow: number, high: number, atHigh: number) => {
    if (high - low < 2 || Math.max(atHigh - (low + 1) / length, high / length - atLow) <= widest)
      return;
    const middle = (low + high) >>> 1;
    const atMiddle = visit(middle);
    search(low, atLow, middle, atMiddle);
    search(middle, atMiddle, high, atHigh);
  };
  search(0, visit(0), length - 1, visit(length - 1));
  return widest;
}
