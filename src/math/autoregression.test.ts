import { Matrix, solve } from "ml-matrix";
import { expect, test } from "vitest";
import { simulated } from "../testing/series";
import { fitAutoregression, nextValue } from "./autoregression";

const secondOrder = simulated(
  20_000,
  (x, i, noise) => 0.6 * (x[i - 1] ?? 0) + 0.3 * (x[i - 2] ?? 0) + 2 * noise,
);

test("the fit solves the Yule–Walker equations", () => {
  const values = secondOrder.subarray(0, 200);
  const { mean, coefficients, variance } = fitAutoregression(values, 5);
  const covariance = (lag) =>
    values.subarray(lag).reduce((sum, x, i) => sum + (x - mean) * (values[i] - mean), 0) / 200;
  const lags = [1, 2, 3, 4, 5];
  const wanted = solve(
    new Matrix(lags.map((j) => lags.map((k) => covariance(Math.abs(k - j))))),
    Matrix.columnVector(lags.map(covariance)),
  ).getColumn(0);
  expect([...coefficients]).toEqual(wanted.map((each) => expect.closeTo(each, 9)));
  expect(variance).toBeCloseTo(
    wanted.reduce((left, each, k) => left - each * covariance(k + 1), covariance(0)),
    9,
  );
});

test("a long series gives back the process that made it", () => {
  const { coefficients, variance } = fitAutoregression(secondOrder, 3);
  expect([...coefficients]).toEqual([0.6, 0.3, 0].map((each) => expect.closeTo(each, 1.4)));
  expect(variance).toBeCloseTo(4, 0.7);
});

test("a constant has no coefficients and no variance, and is forecast as itself", () => {
  const values = new Float64Array(50).fill(0.1);
  const model = fitAutoregression(values, 2);
  expect(model).toEqual({ mean: 0.1, coefficients: new Float64Array(2), variance: 0 });
  expect(nextValue(model, values)).toBe(0.1);
});
