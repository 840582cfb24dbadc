import { range } from "d3-array";
import { Matrix, solve } from "ml-matrix";
import { totals } from "../../math/statistics";
import type { Fitted, ForecastProblem } from "./forecaster";

const MOST_SCALES = 8;
/** The training part is at least this many times as long as the coarsest scale. */
const LEAST_SPANS = 16;
/**
 * A ridge term, as a share of the mean diagonal. It keeps the equations solvable if a scale is
 * constant.
 */
const RIDGE = 1e-6;

/**
 * The à trous Haar transform: details from fine to coarse, and last the smooth. They sum to the
 * values. Each coefficient depends only on earlier values, which a decimated transform cannot promise.
 */
export function haarScales(values: Float64Array, count: number): Float64Array[] {
  const details = [];
  let smooth = values;
  for (let scale = 0; scale < count; scale++) {
    const finer = smooth;
    const coarser = finer.map((value, i) => (value + finer[Math.max(0, i - 2 ** scale)]) / 2);
    details.push(finer.map((value, i) => value - coarser[i]));
    smooth = coarser;
  }
  return [...details, smooth];
}

/** After Renaud, Starck and Murtagh: each lead is regressed on two coefficients of every scale. */
export function wavelet({ values, training, horizon }: ForecastProblem): Fitted {
  const count = Math.min(MOST_SCALES, Math.floor(Math.log2(training / LEAST_SPANS)));
  const { mean } = totals(values.subarray(0, training));
  const offsets = values.map((value) => value - mean);
  const scales = haarScales(offsets, count);
  const inputsAt = (known: number) =>
    scales.flatMap((scale, i) => [
      scale[known - 1],
      scale[known - 1 - 2 ** Math.min(i + 1, count)],
    ]);
  const origins = range(2 ** (count + 1), training - horizon + 1);
  const inputs = new Matrix(origins.map(inputsAt));
  const targets = new Matrix(origins.map((known) => offsets.subarray(known, known + horizon)));
  const across = inputs.transpose();
  const gram = across.mmul(inputs);
  const ridge = Matrix.eye(gram.rows, gram.rows, (RIDGE * gram.trace()) / gram.rows || 1);
  const weights = solve(gram.add(ridge), across.mmul(targets));
  return {
    form: `${count + 1} Haar scales`,
    forecast: (known) =>
      new Float64Array(Matrix.rowVector(inputsAt(known)).mmul(weights).add(mean).getRow(0)),
  };
}
