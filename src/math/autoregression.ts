import { totals } from "./statistics";

export interface Autoregression {
  mean: number;
  /** The first is for the latest value. */
  coefficients: Float64Array;
  /** Of the one-step errors. */
  variance: number;
}

/** The Yule–Walker fit, by Levinson–Durbin. Constant values give zero coefficients and no variance. */
export function fitAutoregression(values: Float64Array, order: number): Autoregression {
  const coefficients = new Float64Array(order);
  if (values.every((value) => value === values[0]))
    return { mean: values[0], coefficients, variance: 0 };
  const { mean } = totals(values);
  const covariances = new Float64Array(order + 1);
  for (let lag = 0; lag <= order; lag++) {
    let sum = 0;
    for (let i = lag; i < values.length; i++) sum += (values[i] - mean) * (values[i - lag] - mean);
    covariances[lag] = sum / values.length;
  }
  let variance = covariances[0];
  for (let k = 0; k < order && variance > 0; k++) {
    let unexplained = covariances[k + 1];
    for (let j = 0; j < k; j++) unexplained -= coefficients[j] * covariances[k - j];
    const reflection = unexplained / variance;
    for (let i = 0, j = k - 1; i <= j; i++, j--) {
      const [near, far] = [coefficients[i], coefficients[j]];
      coefficients[i] = near - reflection * far;
      coefficients[j] = far - reflection * near;
    }
    coefficients[k] = reflection;
    variance *= 1 - reflection ** 2;
  }
  return { mean, coefficients, variance };
}

/** The value after the first `known` ones. Those before the start count as the mean. */
export function nextValue(
  { mean, coefficients }: Autoregression,
  values: ArrayLike<number>,
  known = values.length,
): number {
  let next = mean;
  for (let k = Math.min(coefficients.length, known); k > 0; k--)
    next += coefficients[k - 1] * (values[known - k] - mean);
  return next;
}
