import { range } from "d3-array";
import { Matrix, solve } from "ml-matrix";

/** The place of the i-th of `count` values, from −1 to 1. */
const placeOf = (i: number, count: number) => (count > 1 ? (2 * i) / (count - 1) - 1 : 0);

/** The least-squares polynomial through evenly spaced values, of which there must be more than `degree`. */
export function fitPolynomial(values: ArrayLike<number>, degree: number) {
  const powers = new Matrix(values.length, degree + 1);
  for (let i = 0; i < values.length; i++) {
    for (let k = 0, power = 1; k <= degree; k++, power *= placeOf(i, values.length))
      powers.set(i, k, power);
  }
  const coefficients = solve(powers, Matrix.columnVector(values)).to1DArray();
  return {
    /** Lowest power first, of a place that runs from −1 to 1. */
    coefficients,
    at: (i: number) =>
      coefficients.reduceRight((sum, each) => sum * placeOf(i, values.length) + each, 0),
  };
}

/** The fit is linear in the values, so its next value is their sum under these weights. */
export function extensionWeights(count: number, degree: number): number[] {
  const impulse = (at: number) => range(count).map((i) => Number(i === at));
  return range(count).map((i) => fitPolynomial(impulse(i), degree).at(count));
}
