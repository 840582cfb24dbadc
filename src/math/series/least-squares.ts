import { range } from "d3-array";
import { levenbergMarquardt } from "ml-levenberg-marquardt";

const ITERATIONS = 25;

export const sumOfSquares = (values: Float64Array) =>
  values.reduce((sum, value) => sum + value * value, 0);

/** The shares, each between 0 and 1, that give the least squared errors, with Akaike's criterion. */
export function fitShares(start: number[], errorsOf: (shares: number[]) => Float64Array) {
  const sharesOf = (logits: number[]) => logits.map((logit) => 1 / (1 + Math.exp(-logit)));
  const first = errorsOf(start);
  // The optimiser's damping and tolerance are absolute, so the errors are given a standard size.
  const size = Math.sqrt(sumOfSquares(first));
  const optimum = () =>
    levenbergMarquardt(
      { x: range(first.length), y: new Float64Array(first.length) },
      (logits) => {
        const errors = errorsOf(sharesOf(logits));
        return (i) => errors[i] / size;
      },
      {
        initialValues: start.map((share) => Math.log(share / (1 - share))),
        maxIterations: ITERATIONS,
        gradientDifference: 1e-4,
      },
    ).parameterValues;
  const shares = start.length > 0 && size > 0 ? sharesOf(optimum()) : start;
  const criterion = first.length * Math.log(sumOfSquares(errorsOf(shares))) + 2 * shares.length;
  return { shares, criterion };
}
