import { range } from "d3-array";
import jStat from "jstat";

const MAX_ITERATIONS = 100;
const MIN_VARIANCE = 0.0025;
const BISECTIONS = 16;
const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

export interface Component {
  weight: number;
  mean: number;
  variance: number;
}

/** A mixture of normal distributions, whose weights sum to 1. */
export type Mixture = Component[];

/** Each component's share of the density at `y`, and the logarithm of that density. */
export function responsibilities(mixture: Mixture, y: number) {
  const logs = mixture.map(
    ({ weight, mean, variance }) =>
      Math.log(weight / Math.sqrt(variance)) - (y - mean) ** 2 / (2 * variance),
  );
  const greatest = Math.max(...logs);
  const parts = logs.map((log) => Math.exp(log - greatest));
  const sum = parts.reduce((a, b) => a + b);
  return {
    shares: parts.map((part) => part / sum),
    logDensity: greatest + Math.log(sum) - LOG_ROOT_TWO_PI,
  };
}

export function mixtureCdf(mixture: Mixture, y: number): number {
  let sum = 0;
  for (const { weight, mean, variance } of mixture)
    sum += weight * jStat.normal.cdf(y, mean, Math.sqrt(variance));
  return sum;
}

export function mixtureQuantile(mixture: Mixture, share: number): number {
  const z = jStat.normal.inv(share, 0, 1);
  const each = mixture.map(({ mean, variance }) => mean + z * Math.sqrt(variance));
  return bisect((y) => mixtureCdf(mixture, y) <= share, Math.min(...each), Math.max(...each));
}

/** Where, from `low` to `high`, a test stops holding. */
function bisect(holds: (x: number) => boolean, low: number, high: number, steps = BISECTIONS) {
  for (let step = 0; step < steps && low < high; step++) {
    const middle = (low + high) / 2;
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** The quantiles at (k − ½) / `count`, as initial means. */
export function spreadMeans(values: ArrayLike<number>, count: number): number[] {
  const sorted = Float64Array.from(values).sort();
  return range(count).map((k) => sorted[Math.floor(((k + 0.5) / count) * sorted.length)]);
}

/** Of the mixtures with up to `most` components, the one with the lowest BIC, in order of means. */
export function bestMixture(values: number[], most: number): Mixture {
  const fits = range(1, most + 1).map((count) => {
    const { mixture, logLikelihood } = fitMixture(values, count);
    return { mixture, score: -2 * logLikelihood + (3 * count - 1) * Math.log(values.length) };
  });
  const { mixture } = fits.reduce((best, fit) => (fit.score < best.score ? fit : best));
  return mixture.sort((a, b) => a.mean - b.mean);
}

/** Expectation–maximisation. */
function fitMixture(values: number[], count: number) {
  const { variance } = weighted(values, () => 1);
  let mixture = spreadMeans(values, count).map((mean) => ({ weight: 1 / count, mean, variance }));
  let logLikelihood = -Infinity;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const explained = values.map((y) => responsibilities(mixture, y));
    const before = logLikelihood;
    logLikelihood = explained.reduce((sum, { logDensity }) => sum + logDensity, 0);
    if (logLikelihood - before < 1e-5 * values.length) break;
    mixture = mixture.map((_, k) => weighted(values, (i) => explained[i].shares[k] + 1e-12));
  }
  return { mixture, logLikelihood };
}

function weighted(values: number[], weightOf: (i: number) => number): Component {
  let [total, sum, squares] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const weight = weightOf(i);
    total += weight;
    sum += weight * values[i];
    squares += weight * values[i] ** 2;
  }
  const mean = sum / total;
  const variance = Math.max(MIN_VARIANCE, squares / total - mean ** 2);
  return { weight: total / values.length, mean, variance };
}
