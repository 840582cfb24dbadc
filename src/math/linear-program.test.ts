import { expect, test } from "vitest";
import { loadSolver } from "./linear-program";

const solve = await loadSolver();
const sumOfBoth = (bounds) => ({
  terms: [
    [0, 1],
    [1, 1],
  ],
  ...bounds,
});

test("an optimum comes with its variables and prices", () => {
  const { value, variables, prices } = solve({
    costs: [-3, -1],
    atMost: [1],
    constraints: [sumOfBoth({ atMost: 4 })],
  });
  expect([value, ...variables, ...prices]).toEqual([-6, 1, 3, -1]);
});

test("a program with no optimum says why, and has no value", () => {
  expect(solve({ costs: [1, 1], constraints: [sumOfBoth({ atMost: -1 })] })).toEqual({
    status: "infeasible",
  });
  expect(solve({ costs: [-1, 0], constraints: [sumOfBoth({ atLeast: 1 })] })).toEqual({
    status: "unbounded",
  });
});
